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

static bool can_focus(const tw_ui_run *run, int spot, int player) {
    return tw_ui_can_focus_with(&run->spots[spot], run->access[spot], player);
}

/// Fills in `run->access`, where `held_above` are the players in modal containers of their own in
/// the views above. Returns those who are in one here.
static unsigned bar_players(tw_ui_run *run, unsigned held_above) {
    int modals[TW_MAX_PLAYERS] = {0};
    unsigned held = 0;
    // One that lies outside a modal container of everyone's could never be left.
    for (int i = run->modal; run->has_owners && i < run->boxes[run->modal].end; i++) {
        int owner = run->boxes[i].owner;
        if (run->boxes[i].is_modal && tw_machine_of_player(owner) != TW_NO_SEAT) {
            modals[owner] = i;
            held |= 1U << owner;
        }
    }
    run->access = tw_scratch(tw_ui_access, run->spot_count + 1);
    for (int i = 0; i < run->count; i++) {
        if (run->nodes[i].spot == TW_UI_NONE)
            continue;
        const tw_ui_box *box = &run->boxes[i];
        unsigned barred = box->barred | box->hidden | held_above;
        for (int player = 0; held >> player; player++)
            barred |= (unsigned)(i < modals[player] || i >= run->boxes[modals[player]].end)
                      << player;
        run->access[run->nodes[i].spot] =
            (tw_ui_access){.hidden = (uint16_t)box->hidden, .barred = (uint8_t)barred};
    }
    return held;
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

static void remap_captures(tw_ui_run *run, int machine, const int *new_index, bool is_covered) {
    tw_ui_machine *here = &run->shared->sharing.machines[machine];
    if (run->shared->machine_of[machine] != machine) {
        *here = tw_ui_idle_machine();
        return;
    }
    here->hovered = is_covered ? TW_UI_NONE : remap(new_index, here->hovered);
    int engaged = is_covered ? TW_UI_NONE : remap(new_index, here->engaged);
    int player = here->engaged_player;
    bool stays = engaged != TW_UI_NONE && run->spots[engaged].is_usable &&
                 !(run->access[engaged].barred >> player & 1) &&
                 tw_machine_of_player(player) == machine;
    here->engaged = stays ? engaged : TW_UI_NONE;
    here->tip.spot = remap(new_index, here->tip.spot);
    for (tw_ui_grip *grip = here->grips; grip < here->grips + TW_UI_MAX_GRIPS; grip++) {
        if (grip->hold != TW_HOLD_NONE)
            grip->spot = remap(new_index, grip->spot);
        if (grip->hold != TW_HOLD_NONE && (is_covered || grip->spot == TW_UI_NONE))
            *grip = (tw_ui_grip){0};
    }
}

static int first_focus(const tw_ui_run *run, int player) {
    int first = TW_UI_NONE;
    for (int i = 0; i < run->spot_count; i++) {
        if (can_focus(run, i, player) && run->spots[i].is_first_focus)
            return i;
        if (can_focus(run, i, player) && first == TW_UI_NONE)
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
                can_focus(run, new_index[i], player))
                return new_index[i];
    return TW_UI_NONE;
}

/// `newly_held` are the players around whom a modal container has just closed.
static int next_focus(tw_ui_run *run, const int *new_index, int player, unsigned newly_held) {
    uint8_t bit = (uint8_t)(1U << player);
    for (int i = 0; i < run->spot_count; i++) {
        if (run->spots[i].parked & bit && can_focus(run, i, player)) {
            run->spots[i].parked &= (uint8_t)~bit;
            return i;
        }
    }
    int before = run->view->focus[player], same = remap(new_index, before);
    if (same != TW_UI_NONE && can_focus(run, same, player))
        return same;
    if (same != TW_UI_NONE && (newly_held & bit))
        run->spots[same].parked |= bit;
    int survivor =
        before == TW_UI_NONE ? TW_UI_NONE : nearest_survivor(run, new_index, before, player);
    return survivor != TW_UI_NONE ? survivor : first_focus(run, player);
}

static void animate(tw_ui_run *run, const bool *is_matched) {
    const tw_ui_shared_view *shared = run->shared;
    float pace = run->theme->fade_seconds > 0 ? tw_time()->delta / run->theme->fade_seconds : 1;
    for (const tw_ui_node *node = run->nodes; node < run->nodes + run->count; node++) {
        if (node->spot == TW_UI_NONE)
            continue;
        tw_ui_spot *spot = &run->spots[node->spot];
        tw_ui_glow *glow = &spot->glow;
        float step = is_matched[node->spot] ? pace : 1;
        tw_ui_access *access = &run->access[node->spot];
        unsigned allowed = spot->is_usable ? ~(unsigned)access->barred : 0;
        unsigned hovering = tw_ui_hovered_by(shared, node->spot) & allowed;
        if (hovering)
            access->unlit = (uint8_t)~hovering;
        glow->hover = tw_approach(glow->hover, hovering != 0, step);
        glow->focus = tw_approach(glow->focus, tw_ui_focused_by(shared, node->spot) != 0, step);
        glow->press = (tw_ui_held_by(shared, node->spot) & allowed)
                          ? 1
                          : tw_approach(glow->press, 0, step / 2);
        glow->value =
            tw_approach(glow->value, node->value, node->kind == TW_WIDGET_TOGGLE ? step : 1);
        if (!is_matched[node->spot])
            spot->last_glow = *glow;
    }
}

static void wait_for_tooltip(tw_ui_shared_view *shared, int machine) {
    tw_ui_machine *here = &shared->sharing.machines[machine];
    bool has_keys = shared->sharing.has_keys >> machine & 1;
    int spot = here->is_pointing ? here->hovered
               : has_keys        ? shared->view->focus[machine]
                                 : TW_UI_NONE;
    if (here->engaged != TW_UI_NONE || (tw_ui_held_by(shared, spot) >> machine & 1))
        spot = TW_UI_NONE;
    bool stays = spot == here->tip.spot && spot != TW_UI_NONE;
    here->tip = (tw_ui_tip){spot, stays ? here->tip.steps + (here->tip.steps < INT32_MAX) : 0};
}

#define STORE(Name, list, items, count)                                          \
    do {                                                                         \
        Name##_resize(&(list), count);                                           \
        if ((count) > 0 && Name##_count(list) == (count))                        \
            memcpy(Name##_data(list), items, (size_t)(count) * sizeof *(items)); \
    } while (0)

static void store(tw_ui_run *run, bool is_sharing) {
    tw_ui_view *view = run->view;
    STORE(tw_ui_spots, view->spots, run->spots, run->spot_count);
    STORE(tw_ui_nodes, view->looks.nodes, run->nodes, run->count);
    STORE(tw_ui_text, view->looks.text, run->text, run->text_size);

    tw_ui_sharing *sharing = &run->shared->sharing;
    sharing->is_used = is_sharing;
    if (!is_sharing) {
        sharing->access = (tw_ui_accesses){0};
        return;
    }
    uint16_t *hidden = tw_scratch(uint16_t, run->count);
    for (int i = 0; i < run->count; i++)
        hidden[i] = (uint16_t)run->boxes[i].hidden;
    STORE(tw_ui_accesses, sharing->access, run->access, run->spot_count);
    STORE(tw_ui_masks, sharing->looks.hidden, hidden, run->count);
}

/// Returns, for each of the run's spots, whether it was shown before.
static const bool *carry_all_over(tw_ui_run *run, const int *new_index) {
    bool *is_matched = tw_scratch(bool, run->spot_count + 1);
    const tw_ui_spot *shown = tw_ui_spots_data(run->view->spots);
    for (int i = 0, count = tw_ui_spots_count(run->view->spots); i < count; i++) {
        if (new_index[i] != TW_UI_NONE) {
            carry_over(&run->spots[new_index[i]], &shown[i]);
            run->access[new_index[i]].unlit = tw_ui_access_to(&run->shared->sharing, i).unlit;
            is_matched[new_index[i]] = true;
        }
    }
    return is_matched;
}

/// Returns the players whose focus is on another widget now.
static unsigned move_focuses(tw_ui_run *run, const int *new_index, unsigned newly_held) {
    unsigned moved = 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        bool can_have = run->spot_count > 0 && tw_machine_of_player(player) != TW_NO_SEAT;
        int focus = can_have ? next_focus(run, new_index, player, newly_held) : TW_UI_NONE;
        assert(focus == TW_UI_NONE || can_focus(run, focus, player));
        if (focus != TW_UI_NONE && focus != remap(new_index, run->view->focus[player]))
            moved |= 1U << player;
        run->view->focus[player] = focus;
    }
    return moved;
}

void tw_ui_commit(tw_ui_run *run, tw_ui_routing *routing) {
    tw_ui_shared_view *shared = run->shared;
    tw_ui_sharing *sharing = &shared->sharing;
    tw_ui_view *view = run->view;
    restrict_spots(run);
    unsigned in_modal = bar_players(run, routing->in_modal) | routing->in_modal;
    const int *new_index = tw_ui_match(run);
    const bool *is_matched = carry_all_over(run, new_index);
    tw_ui_place(run);

    bool is_newly_modal = run->modal && !view->is_modal;
    unsigned moved =
        move_focuses(run, new_index,
                     is_newly_modal ? TW_UI_ALL_PLAYERS : in_modal & ~(unsigned)sharing->in_modal);
    view->is_modal = run->modal != 0;
    view->is_covered = routing->is_covered;
    sharing->in_modal = (uint8_t)in_modal;
    sharing->has_keys = routing->is_covered ? 0 : (uint8_t)~routing->taken_keys;
    view->has_keys = sharing->has_keys != 0;
    for (int machine = 0; machine < TW_MAX_PLAYERS; machine++)
        remap_captures(run, machine, new_index, routing->is_covered);
    animate(run, is_matched);
    view->looks.step = tw_time()->step;
    bool has_split_keys = sharing->has_keys != 0 && sharing->has_keys != TW_UI_ALL_PLAYERS;
    store(run, shared->is_online || run->has_owners || in_modal || has_split_keys);

    TW_UI_EACH_MACHINE(shared, machine) {
        wait_for_tooltip(shared, machine);
        routing->taken_keys |= tw_ui_keys_kept(shared, machine);
    }
    routing->in_modal = in_modal;
    routing->is_covered |= view->is_modal;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (moved >> player & 1)
            tw_ui_scroll_into_view(view, view->focus[player]);
}
