// Listing the records that would bring the input state into line with the devices. Records are
// never made from events directly, so a lost key-up, a rebinding and a rewind need no case of their
// own.
#include "sim/input/internal.h"
#include <string.h>

static void add(tw_step_input *list, tw_input_record record) {
    *TW_PUSH(list->records) = record;
}

static bool same_point(tw_vec2 a, tw_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void list_screen(const tw_live *live, const tw_input_state *state, tw_step_input *list) {
    tw_viewport_state viewport = live->viewport;
    if (!tw_viewports_equal(viewport, state->viewport))
        add(list, (tw_input_record){.kind = TW_RECORD_VIEWPORT,
                                    .values = {viewport.size.x, viewport.size.y},
                                    .on = viewport.has_focus,
                                    .number = viewport.is_fullscreen});
    if (live->has_pointer &&
        !(state->pointer.is_known && same_point(live->pointer, state->pointer.position)))
        add(list, (tw_input_record){.kind = TW_RECORD_POINTER,
                                    .values = {live->pointer.x, live->pointer.y}});
    for (uint32_t i = 0; i < TW_MAX_TOUCHES; i++) {
        const tw_live_finger *finger = &live->fingers[i];
        const tw_touch_state *touch = &state->touches[i];
        if (finger->is_down != touch->held ||
            (touch->held && !same_point(finger->position, touch->position)))
            add(list, (tw_input_record){.kind = TW_RECORD_TOUCH,
                                        .number = i,
                                        .on = finger->is_down,
                                        .values = {finger->position.x, finger->position.y}});
    }
}

static void list_sensor(tw_record_kind kind, int player, const float now[3], const float seen[3],
                        tw_step_input *list) {
    if (now[0] != seen[0] || now[1] != seen[1] || now[2] != seen[2])
        add(list, (tw_input_record){.kind = (uint8_t)kind,
                                    .player = (uint8_t)player,
                                    .values = {now[0], now[1], now[2]}});
}

static bool is_present(const tw_live *live, int player) {
    return player == 0 || tw_live_is_seated(live, player);
}

static void list_player(const tw_live *live, const tw_input_state *state, int player,
                        tw_step_input *list) {
    const tw_pad *pad = tw_live_pad_of(live, player);
    bool is_here = is_present(live, player), uses_pad = live->players[player].uses_pad;
    const tw_player_state *seen = &state->players[player];
    uint32_t flags = (pad ? TW_PLAYER_HAS_PAD : 0U) | (uses_pad ? TW_PLAYER_USES_PAD : 0U);
    if (is_here != seen->is_present || (pad != NULL) != seen->has_pad || uses_pad != seen->uses_pad)
        add(list, (tw_input_record){.kind = TW_RECORD_PLAYER,
                                    .player = (uint8_t)player,
                                    .on = is_here,
                                    .number = flags});

    tw_motion_state motion = pad ? pad->motion : (tw_motion_state){0};
    list_sensor(TW_RECORD_ACCELERATION, player, motion.acceleration,
                state->motion[player].acceleration, list);
    list_sensor(TW_RECORD_SPIN, player, motion.spin, state->motion[player].spin, list);
}

static tw_input_record binding_record(const tw_live *live, tw_slot slot, tw_control control,
                                      bool on) {
    return (tw_input_record){.kind = TW_RECORD_BINDING,
                             .on = on,
                             .player = (uint8_t)slot.player,
                             .id = live->actions->ids[slot.action],
                             .number = (uint32_t)slot.index + TW_MAX_BINDINGS * (uint32_t)control};
}

static void list_bindings(const tw_live *live, const tw_input_state *state, tw_step_input *list) {
    if (memcmp(&live->rebound, &state->rebound, sizeof live->rebound) == 0)
        return;
    // Removals come first, to make room.
    tw_slot slot;
    tw_control control, other;
    for (int i = 0; tw_rebound_at(&state->rebound, i, &slot, &control); i++)
        if (!tw_rebound_find(&live->rebound, slot, &other))
            add(list, binding_record(live, slot, TW_NO_CONTROL, false));
    for (int i = 0; tw_rebound_at(&live->rebound, i, &slot, &control); i++)
        if (!tw_rebound_find(&state->rebound, slot, &other) || other != control)
            add(list, binding_record(live, slot, control, true));
}

/// The greatest among the player's pads.
static uint16_t pad_strength(const tw_live *live, int player, tw_control control, bool skip_muted) {
    int i = (int)control - TW_PAD_SOUTH;
    uint16_t strength = 0;
    for (const tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (pad->player == player && pad->strengths[i] > strength &&
            !(skip_muted && pad->is_muted[i]))
            strength = pad->strengths[i];
    return strength;
}

/// The greatest among what is bound and what was posted.
static uint16_t action_strength(const tw_live *live, int player, int action) {
    const uint16_t *bound = live->bindings.controls[player][action];
    for (int slot = TW_BINDING_KEY; slot < TW_BINDING_PAD && live->players[player].has_keys; slot++)
        if (live->keys[bound[slot]].is_down && !live->keys[bound[slot]].is_muted)
            return TW_FULL_STRENGTH;
    uint16_t greatest = live->players[player].posted[action];
    for (int slot = TW_BINDING_PAD; slot < TW_MAX_BINDINGS; slot++) {
        uint16_t strength = bound[slot] ? pad_strength(live, player, bound[slot], true) : 0;
        greatest = strength > greatest ? strength : greatest;
    }
    return greatest;
}

typedef struct button_list {
    int count;
    tw_button_state items[TW_MAX_BUTTONS];
} button_list;

static void note(button_list *active, int player, uint64_t id, uint16_t strength) {
    if (strength > 0 && active->count < TW_MAX_BUTTONS)
        active->items[active->count++] =
            (tw_button_state){.id = id, .player = (uint8_t)player, .strength = strength};
}

/// Actions come first, so that they are the last to be crowded out.
static void find_active_buttons(const tw_live *live, button_list *active) {
    active->count = 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (is_present(live, player))
            for (int i = 0; i < live->actions->count; i++)
                note(active, player, live->actions->ids[i], action_strength(live, player, i));
    for (uint64_t key = 0; key < TW_PAD_SOUTH; key++)
        note(active, 0, key, live->keys[key].is_down ? TW_FULL_STRENGTH : 0);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_live_pad_of(live, player))
            for (tw_control control = TW_PAD_SOUTH; control < TW_CONTROL_LIMIT; control++)
                note(active, player, control, pad_strength(live, player, control, false));
}

static void list_button(const tw_input_state *state, tw_button_state now, tw_step_input *list) {
    tw_button_state seen = tw_input_state_button(state, now.player, now.id);
    bool was_held = seen.flags & TW_BUTTON_HELD;
    // The gap between the two levels keeps a trembling stick from pressing again and again.
    bool is_held = now.strength >= (was_held ? TW_RELEASE_STRENGTH : TW_PRESS_STRENGTH);
    if (now.strength != seen.strength || is_held != was_held)
        add(list, (tw_input_record){.kind = TW_RECORD_BUTTON,
                                    .player = now.player,
                                    .id = now.id,
                                    .number = now.strength,
                                    .on = is_held});
}

static void list_buttons(const tw_live *live, const tw_input_state *state, tw_step_input *list) {
    button_list active;
    find_active_buttons(live, &active);
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state at_rest = {.id = state->buttons[i].id, .player = state->buttons[i].player};
        if (tw_find_button(active.items, active.count, at_rest.player, at_rest.id) == active.count)
            list_button(state, at_rest, list);
    }
    for (int i = 0; i < active.count; i++)
        list_button(state, active.items[i], list);
}

void tw_list_input_changes(const tw_live *live, const tw_input_state *state, tw_step_input *list) {
    list_screen(live, state, list);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        list_player(live, state, player, list);
    list_bindings(live, state, list);
    list_buttons(live, state, list);
}
