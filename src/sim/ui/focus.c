// Keyboard and pad navigation: moves each player's focus to a neighbouring widget, and sends events
// to the widget that has it.
#include "sim/input/input.h"
#include "sim/ui/run.h"
#include <assert.h>

#define FAR 1e5f
#define SIDEWAYS_COST 4.0f ///< Of a pixel to the side, where one straight ahead costs 1.

typedef struct direction {
    const char *action;
    int axis;
    float sign;
} direction;

static const direction directions[] = {
    {"left", 0, -1}, {"right", 0, 1}, {"up", 1, -1}, {"down", 1, 1}};

bool tw_ui_scroll_by(tw_ui_spot *list, float distance) {
    float before = list->scroll_goal;
    list->scroll_goal = tw_clamp(before + distance, 0, list->scroll_range);
    return list->scroll_goal != before;
}

void tw_ui_scroll_into_view(tw_ui_view *view, int spot) {
    tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    tw_rect rect = spots[spot].rect;
    for (int i = spots[spot].list; i != TW_UI_NONE; i = spots[i].list) {
        tw_ui_spot *list = &spots[i];
        // Some of the next row shows too, so that the player can tell that there is one.
        float margin = tw_clamp((list->rect.height - rect.height) / 2, 0, rect.height * 0.75f);
        float top = rect.y + list->scroll - list->rect.y;
        float goal = tw_max(list->scroll_goal, top + rect.height + margin - list->rect.height);
        list->scroll_goal = tw_clamp(tw_round(tw_min(goal, top - margin)), 0, list->scroll_range);
        rect.y += list->scroll - list->scroll_goal;
    }
}

/// A rectangle, turned so that the direction of travel is forward.
typedef struct oriented_rect {
    float back, front, left, right;
} oriented_rect;

static oriented_rect oriented(tw_rect rect, direction way) {
    oriented_rect r =
        way.axis ? (oriented_rect){rect.y, rect.y + rect.height, rect.x, rect.x + rect.width}
                 : (oriented_rect){rect.x, rect.x + rect.width, rect.y, rect.y + rect.height};
    return way.sign > 0 ? r : (oriented_rect){-r.front, -r.back, r.left, r.right};
}

/// What has scrolled out of sight counts as being at its list's edge.
static tw_rect in_sight(const tw_ui_spot *spot) {
    tw_rect rect = spot->rect;
    if (spot->list != TW_UI_NONE)
        rect.y =
            tw_max(tw_min(rect.y, spot->clip.y + spot->clip.height - rect.height), spot->clip.y);
    return rect;
}

/// Below zero if `to` is not ahead.
static float cost_of(oriented_rect from, oriented_rect to) {
    if (to.back < (from.back + from.front) / 2)
        return -1;
    float aside = tw_max(tw_max(to.left - from.right, from.left - to.right), 0);
    float misalignment = tw_abs(to.left - from.left);
    return tw_max(to.back - from.front, 0) + SIDEWAYS_COST * aside + misalignment / 64;
}

typedef enum search {
    IN_SAME_LIST,
    IN_SIGHT,
    FROM_FAR_SIDE,
} search;

static int neighbour(const tw_ui_reader *reader, int player, direction way, search how) {
    const tw_ui_spot *spots = tw_ui_spots_data(reader->view->spots),
                     *focus = &spots[reader->view->focus[player]];
    oriented_rect from = oriented(how == IN_SAME_LIST ? focus->rect : in_sight(focus), way);
    if (how == FROM_FAR_SIDE)
        from.back = from.front = -FAR;
    int best = TW_UI_NONE;
    float best_cost = 0;
    for (int i = 0, count = tw_ui_spots_count(reader->view->spots); i < count; i++) {
        const tw_ui_spot *spot = &spots[i];
        bool is_listed = focus->list != TW_UI_NONE && spot->list == focus->list;
        bool is_hidden = spot->list != TW_UI_NONE && !tw_rects_overlap(spot->rect, spot->clip);
        if (!tw_ui_may_focus(reader->shared, i, player) || (how == IN_SAME_LIST && !is_listed) ||
            (how == IN_SIGHT && (is_listed || is_hidden)))
            continue;
        float cost =
            cost_of(from, oriented(how == IN_SAME_LIST ? spot->rect : in_sight(spot), way));
        if (how == FROM_FAR_SIDE)
            cost += oriented(spot->rect, way).back / 64;
        if (cost >= 0 && (best == TW_UI_NONE || cost < best_cost) &&
            (spot != focus || how == FROM_FAR_SIDE)) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

static int next_in_order(const tw_ui_reader *reader, int player, int stride) {
    int count = tw_ui_spots_count(reader->view->spots), at = reader->view->focus[player];
    assert(tw_ui_may_focus(reader->shared, at, player)); // So the search ends.
    do
        at = (at + stride + count) % count;
    while (!tw_ui_may_focus(reader->shared, at, player));
    return at;
}

static void move_focus(tw_ui_view *view, int player, int spot) {
    view->focus[player] = spot;
    tw_ui_scroll_into_view(view, spot);
}

static void navigate(tw_ui_reader *reader, int player, direction way, bool is_new_press) {
    tw_ui_spot *spot = tw_ui_spots_at(reader->view->spots, reader->view->focus[player]);
    if (spot->kind == TW_WIDGET_SLIDER && way.axis == 0) {
        tw_ui_event nudge = {TW_UI_EVENT_NUDGE, reader->view->focus[player], player,
                             .amount = way.sign};
        tw_ui_send_event(reader, nudge);
        return;
    }
    float stride = way.sign * 2 * tw_current_theme()->text_size;
    if (spot->kind == TW_WIDGET_SCROLL && way.axis == 1 && tw_ui_scroll_by(spot, stride))
        return;
    int next = neighbour(reader, player, way, IN_SAME_LIST);
    // Text may lie beyond a list's last widget, and keys have no other way to it.
    if (next == TW_UI_NONE && way.axis == 1 && spot->list != TW_UI_NONE &&
        tw_ui_scroll_by(tw_ui_spots_at(reader->view->spots, spot->list), stride))
        return;
    if (next == TW_UI_NONE)
        next = neighbour(reader, player, way, IN_SIGHT);
    // A held key stops at the end, and a new press wraps around.
    if (next == TW_UI_NONE && way.axis == 1 && is_new_press)
        next = neighbour(reader, player, way, FROM_FAR_SIDE);
    if (next != TW_UI_NONE)
        move_focus(reader->view, player, next);
}

static void read_player(tw_ui_reader *reader, int player) {
    for (int i = 0; i < TW_COUNT(directions); i++) {
        bool is_new_press = tw_pressed(player, directions[i].action);
        tw_input_take_action(tw_thread_input, player, directions[i].action);
        // What was down before the view had the keys stays the game's.
        tw_button_state button = tw_input_action(tw_thread_input, player, directions[i].action);
        if (is_new_press ||
            (button.flags == (TW_BUTTON_HELD | TW_BUTTON_TAKEN) && tw_button_repeats(button))) {
            reader->here->is_pointing = false;
            navigate(reader, player, directions[i], is_new_press);
        }
    }
    if (player == reader->machine && tw_player_key_pressed(player, TW_KEY_TAB)) {
        bool is_back =
            tw_ui_is_down(reader, TW_KEY_LEFT_SHIFT) || tw_ui_is_down(reader, TW_KEY_RIGHT_SHIFT);
        tw_input_take_control(tw_thread_input, player, TW_KEY_TAB);
        reader->here->is_pointing = false;
        move_focus(reader->view, player, next_in_order(reader, player, is_back ? -1 : 1));
    }
    int focus = reader->view->focus[player];
    if (tw_ui_is_control(tw_ui_spots_at(reader->view->spots, focus)->kind) &&
        tw_pressed(player, "confirm")) {
        tw_input_take_action(tw_thread_input, player, "confirm");
        tw_ui_scroll_into_view(reader->view, focus);
        tw_ui_send_event(reader,
                         (tw_ui_event){.kind = TW_UI_EVENT_PRESS, .spot = focus, .player = player});
    }
}

void tw_ui_read_keys(tw_ui_reader *reader, unsigned players) {
    if (tw_input_get_state(tw_thread_input)->button_count == 0)
        return;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        bool is_engaged =
            reader->here->engaged != TW_UI_NONE && reader->here->engaged_player == player;
        if ((players >> player & 1) && reader->view->focus[player] != TW_UI_NONE && !is_engaged)
            read_player(reader, player);
    }
}
