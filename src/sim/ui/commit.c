// Stores a finished run as what its view shows. Focus, scrolling, pointer captures and animation
// pass from the old widgets to the new.
#include "sim/ui/run.h"
#include <assert.h>
#include <string.h>
#include <tickwork/time.h>

#define SCROLL_RATE 18.0f ///< Of easing: the fraction of the remaining distance, per second.

/// The run's spot for one of the view's, where `new_index` is from `tw_ui_match`.
static int remap(const int *new_index, int spot) {
    return spot == TW_UI_NONE ? TW_UI_NONE : new_index[spot];
}

/// Decides what can be used, now that all of the view is known.
static void restrict_spots(tw_ui_run *run) {
    int modal_end = run->boxes[run->modal].end;
    for (int i = 0; i < run->count; i++)
        if (run->nodes[i].spot != TW_UI_NONE && (i < run->modal || i >= modal_end))
            run->spots[run->nodes[i].spot].is_usable = false;

    // A list takes the focus itself only if that is the one way for keys to scroll it.
    bool *holds_focusable = tw_scratch(bool, run->spot_count + 1);
    for (int i = run->spot_count - 1; i >= 0; i--) {
        tw_ui_spot *spot = &run->spots[i];
        if (spot->kind == TW_WIDGET_SCROLL && (spot->scroll_range == 0 || holds_focusable[i]))
            spot->is_focusable = false;
        if (spot->list != TW_UI_NONE)
            holds_focusable[spot->list] |=
                holds_focusable[i] || (spot->is_focusable && spot->is_usable);
    }
}

static void carry_over(tw_ui_spot *to, const tw_ui_spot *from) {
    to->parked = from->parked;
    to->last_glow = to->glow = from->glow;
    to->last_scroll = from->scroll;
    to->scroll_goal = tw_min(from->scroll_goal, to->scroll_range);
    float eased = tw_lerp(from->scroll, to->scroll_goal, tw_min(SCROLL_RATE * tw_time()->delta, 1));
    to->scroll =
        tw_min(tw_abs(eased - to->scroll_goal) < 0.25f ? to->scroll_goal : eased, to->scroll_range);
}

static void remap_captures(tw_ui_run *run, const int *new_index, bool is_covered) {
    tw_ui_view *view = run->view;
    view->hovered = is_covered ? TW_UI_NONE : remap(new_index, view->hovered);
    int engaged = is_covered ? TW_UI_NONE : remap(new_index, view->engaged);
    bool stays = engaged != TW_UI_NONE && run->spots[engaged].is_usable &&
                 tw_player(view->engaged_player).is_present;
    view->engaged = stays ? engaged : TW_UI_NONE;
    view->looks.tip_spot = remap(new_index, view->looks.tip_spot);
    for (tw_ui_grip *grip = view->grips; grip < view->grips + TW_UI_MAX_GRIPS; grip++) {
        if (grip->hold != TW_HOLD_NONE)
            grip->spot = remap(new_index, grip->spot);
        if (grip->hold != TW_HOLD_NONE && (is_covered || grip->spot == TW_UI_NONE))
            *grip = (tw_ui_grip){0};
    }
}

static int first_focus(const tw_ui_run *run, int player) {
    int first = TW_UI_NONE;
    for (int i = 0; i < run->spot_count; i++) {
        if (tw_ui_can_focus(&run->spots[i], player) && run->spots[i].is_first_focus)
            return i;
        if (tw_ui_can_focus(&run->spots[i], player) && first == TW_UI_NONE)
            first = i;
    }
    return first;
}

/// The nearest neighbour of a widget that has gone: the next one, or else the one before.
static int nearest_survivor(const tw_ui_run *run, const int *new_index, int gone, int player) {
    int count = tw_ui_spots_count(run->view->spots);
    for (int distance = 1; distance < count; distance++)
        for (int i = gone + distance; i >= gone - distance; i -= 2 * distance)
            if (i >= 0 && i < count && new_index[i] != TW_UI_NONE &&
                tw_ui_can_focus(&run->spots[new_index[i]], player))
                return new_index[i];
    return TW_UI_NONE;
}

static int next_focus(tw_ui_run *run, const int *new_index, int player) {
    uint8_t bit = (uint8_t)(1U << player);
    for (int i = 0; i < run->spot_count; i++) {
        if (run->spots[i].parked & bit && tw_ui_can_focus(&run->spots[i], player)) {
            run->spots[i].parked &= (uint8_t)~bit;
            return i;
        }
    }
    int before = run->view->focus[player], same = remap(new_index, before);
    if (same != TW_UI_NONE && tw_ui_can_focus(&run->spots[same], player))
        return same;
    if (same != TW_UI_NONE && run->modal && !run->view->is_modal)
        run->spots[same].parked |= bit;
    int survivor =
        before == TW_UI_NONE ? TW_UI_NONE : nearest_survivor(run, new_index, before, player);
    return survivor != TW_UI_NONE ? survivor : first_focus(run, player);
}

static void animate(tw_ui_run *run, const bool *is_matched) {
    const tw_ui_view *view = run->view;
    float pace = run->theme->fade_seconds > 0 ? tw_time()->delta / run->theme->fade_seconds : 1;
    for (const tw_ui_node *node = run->nodes; node < run->nodes + run->count; node++) {
        if (node->spot == TW_UI_NONE)
            continue;
        tw_ui_spot *spot = &run->spots[node->spot];
        tw_ui_glow *glow = &spot->glow;
        float step = is_matched[node->spot] ? pace : 1;
        glow->hover =
            tw_approach(glow->hover, spot->is_usable && view->hovered == node->spot, step);
        glow->focus = tw_approach(glow->focus, tw_ui_focused_by(view, node->spot) != 0, step);
        glow->press = spot->is_usable && tw_ui_is_held(view, node->spot)
                          ? 1
                          : tw_approach(glow->press, 0, step / 2);
        glow->value =
            tw_approach(glow->value, node->value, node->kind == TW_WIDGET_TOGGLE ? step : 1);
        if (!is_matched[node->spot])
            spot->last_glow = *glow;
    }
}

static void wait_for_tooltip(tw_ui_view *view) {
    int spot = view->is_pointing ? view->hovered : view->has_keys ? view->focus[0] : TW_UI_NONE;
    if (view->engaged != TW_UI_NONE || tw_ui_is_held(view, spot))
        spot = TW_UI_NONE;
    tw_ui_looks *looks = &view->looks;
    looks->tip_steps = spot == looks->tip_spot && spot != TW_UI_NONE
                           ? looks->tip_steps + (looks->tip_steps < INT32_MAX)
                           : 0;
    looks->tip_spot = spot;
}

#define STORE(Name, list, items, count)                                          \
    do {                                                                         \
        Name##_resize(&(list), count);                                           \
        if ((count) > 0 && Name##_count(list) == (count))                        \
            memcpy(Name##_data(list), items, (size_t)(count) * sizeof *(items)); \
    } while (0)

void tw_ui_commit(tw_ui_run *run, tw_ui_routing *routing) {
    tw_ui_view *view = run->view;
    restrict_spots(run);
    const int *new_index = tw_ui_match(run);
    bool *is_matched = tw_scratch(bool, run->spot_count + 1);
    const tw_ui_spot *shown = tw_ui_spots_data(view->spots);
    for (int i = 0, count = tw_ui_spots_count(view->spots); i < count; i++) {
        if (new_index[i] != TW_UI_NONE) {
            carry_over(&run->spots[new_index[i]], &shown[i]);
            is_matched[new_index[i]] = true;
        }
    }
    tw_ui_place(run);

    bool has_focus = false, has_moved[TW_MAX_PLAYERS];
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        bool can_have = run->spot_count > 0 && tw_player(player).is_present;
        int focus = can_have ? next_focus(run, new_index, player) : TW_UI_NONE;
        assert(focus == TW_UI_NONE || tw_ui_can_focus(&run->spots[focus], player));
        has_moved[player] = focus != TW_UI_NONE && focus != remap(new_index, view->focus[player]);
        has_focus |= focus != TW_UI_NONE;
        view->focus[player] = focus;
    }
    view->is_modal = run->modal != 0;
    view->is_covered = routing->is_covered;
    view->has_keys = routing->has_keys && !routing->is_covered;
    remap_captures(run, new_index, routing->is_covered);
    routing->has_keys &= !has_focus && view->engaged == TW_UI_NONE;
    routing->is_covered |= view->is_modal;
    animate(run, is_matched);
    wait_for_tooltip(view);
    view->looks.step = tw_time()->step;

    STORE(tw_ui_spots, view->spots, run->spots, run->spot_count);
    STORE(tw_ui_nodes, view->looks.nodes, run->nodes, run->count);
    STORE(tw_ui_text, view->looks.text, run->text, run->text_size);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (has_moved[player])
            tw_ui_scroll_into_view(view, view->focus[player]);
}
