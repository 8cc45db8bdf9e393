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

// ---- From one value to another -----------------------------------------------------------------

static void list_viewport_changes(tw_viewport_state now, tw_viewport_state seen,
                                  tw_step_input *list) {
    if (!tw_viewports_equal(now, seen))
        add(list, (tw_input_record){.kind = TW_RECORD_VIEWPORT,
                                    .values = {now.size.x, now.size.y},
                                    .on = now.has_focus,
                                    .number = now.is_fullscreen});
}

static void list_pointing_changes(int player, const tw_player_devices *now,
                                  const tw_player_devices *seen, tw_step_input *list) {
    tw_vec2 position = now->pointer.position;
    if (now->pointer.is_known &&
        !(seen->pointer.is_known && same_point(position, seen->pointer.position)))
        add(list, (tw_input_record){.kind = TW_RECORD_POINTER,
                                    .player = (uint8_t)player,
                                    .values = {position.x, position.y}});
    for (uint32_t i = 0; i < TW_MAX_TOUCHES; i++) {
        const tw_touch_state *touch = &now->touches[i];
        if (touch->held != seen->touches[i].held ||
            (touch->held && !same_point(touch->position, seen->touches[i].position)))
            add(list, (tw_input_record){.kind = TW_RECORD_TOUCH,
                                        .player = (uint8_t)player,
                                        .number = i,
                                        .on = touch->held,
                                        .values = {touch->position.x, touch->position.y}});
    }
}

static void list_presence_changes(int player, tw_player_state now, tw_player_state seen,
                                  tw_step_input *list) {
    if (now.is_present != seen.is_present || now.has_pad != seen.has_pad ||
        now.uses_pad != seen.uses_pad)
        add(list, (tw_input_record){.kind = TW_RECORD_PLAYER,
                                    .player = (uint8_t)player,
                                    .on = now.is_present,
                                    .number = (now.has_pad ? TW_PLAYER_HAS_PAD : 0U) |
                                              (now.uses_pad ? TW_PLAYER_USES_PAD : 0U)});
}

static void list_sensor(tw_record_kind kind, int player, const float now[3], const float seen[3],
                        tw_step_input *list) {
    if (now[0] != seen[0] || now[1] != seen[1] || now[2] != seen[2])
        add(list, (tw_input_record){.kind = (uint8_t)kind,
                                    .player = (uint8_t)player,
                                    .values = {now[0], now[1], now[2]}});
}

void tw_list_motion(int player, tw_motion_state now, tw_motion_state seen, tw_step_input *list) {
    list_sensor(TW_RECORD_ACCELERATION, player, now.acceleration, seen.acceleration, list);
    list_sensor(TW_RECORD_SPIN, player, now.spin, seen.spin, list);
}

static tw_input_record binding_record(const tw_action_table *actions, tw_slot slot,
                                      tw_control control, bool on) {
    return (tw_input_record){.kind = TW_RECORD_BINDING,
                             .on = on,
                             .player = (uint8_t)slot.player,
                             .id = actions->ids[slot.action],
                             .number = (uint32_t)slot.index + TW_MAX_BINDINGS * (uint32_t)control};
}

static void list_bindings_changes(const tw_action_table *actions, const tw_rebound *now,
                                  const tw_rebound *seen, tw_step_input *list) {
    if (memcmp(now, seen, sizeof *now) == 0)
        return;
    // Removals come first, to make room.
    tw_slot slot;
    tw_control control, other;
    for (int i = 0; tw_rebound_at(seen, i, &slot, &control); i++)
        if (slot.action < actions->count && !tw_rebound_find(now, slot, &other))
            add(list, binding_record(actions, slot, TW_NO_CONTROL, false));
    for (int i = 0; tw_rebound_at(now, i, &slot, &control); i++)
        if (!tw_rebound_find(seen, slot, &other) || other != control)
            add(list, binding_record(actions, slot, control, true));
}

void tw_list_button(tw_button_state now, tw_button_state seen, tw_step_input *list) {
    if (now.strength != seen.strength || (now.flags ^ seen.flags) & TW_BUTTON_HELD)
        add(list, (tw_input_record){.kind = TW_RECORD_BUTTON,
                                    .player = now.player,
                                    .id = now.id,
                                    .number = now.strength,
                                    .on = now.flags & TW_BUTTON_HELD});
}

// ---- From the devices --------------------------------------------------------------------------

static void list_pointing(const tw_live *live, const tw_input_state *state, int seat,
                          tw_step_input *list) {
    tw_player_devices now = {.pointer = {.position = live->pointer, .is_known = live->has_pointer}};
    for (int i = 0; i < TW_MAX_TOUCHES; i++)
        now.touches[i] = (tw_touch_state){.position = live->fingers[i].position,
                                          .held = live->fingers[i].is_down};
    list_pointing_changes(seat, &now, tw_devices_of(state, seat), list);
}

static bool is_present(const tw_live *live, int local) {
    return (local == 0 && !live->is_first_removed) || tw_live_is_seated(live, local);
}

/// `locals` has a bit for each local player who plays in the seat.
static void list_player(const tw_live *live, const tw_input_state *state, int seat, unsigned locals,
                        tw_step_input *list) {
    const tw_pad *pad = tw_live_latest_pad(live, locals);
    tw_player_state now = {.is_present = seat == 0, .has_pad = pad != NULL};
    for (int local = 0; locals >> local; local++) {
        if (locals >> local & 1) {
            now.is_present |= is_present(live, local);
            now.uses_pad |= live->players[local].uses_pad;
        }
    }
    list_presence_changes(seat, now, state->players[seat], list);
    tw_list_motion(seat, pad ? pad->motion : (tw_motion_state){0}, state->motion[seat], list);
}

static void list_seat_bindings(const tw_live *live, const tw_input_state *state, int local,
                               int seat, tw_step_input *list) {
    tw_rebound now = {0};
    tw_slot slot;
    tw_control control;
    for (int i = 0; tw_rebound_at(&live->rebound, i, &slot, &control); i++)
        if (slot.player == local)
            tw_rebound_put(&now, (tw_slot){seat, slot.action, slot.index}, control);
    list_bindings_changes(live->actions, &now, &state->seats[seat].rebound, list);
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
    const tw_seating *seating;
    int count, seat_counts[TW_MAX_PLAYERS];
    tw_button_state items[TW_MAX_ONLINE_BUTTONS];
} button_list;

static void note(button_list *active, int local, uint64_t id, uint16_t strength) {
    int seat = strength > 0 ? tw_seat_of(active->seating, local) : TW_NO_SEAT;
    if (seat == TW_NO_SEAT)
        return;
    tw_button_state *button =
        &active->items[tw_find_button(active->items, active->count, seat, id)];
    bool has_room = active->seating ? active->seat_counts[seat] < TW_MAX_SEAT_BUTTONS
                                    : active->count < TW_MAX_BUTTONS;
    if (button < active->items + active->count) {
        button->strength = strength > button->strength ? strength : button->strength;
    } else if (has_room) {
        *button = (tw_button_state){.id = id, .player = (uint8_t)seat, .strength = strength};
        active->count++;
        active->seat_counts[seat]++;
    }
}

/// Actions come first, so that they are the last to be crowded out.
static void find_active_buttons(const tw_live *live, const tw_seating *seating,
                                button_list *active) {
    active->seating = seating;
    active->count = 0;
    memset(active->seat_counts, 0, sizeof active->seat_counts);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (is_present(live, player))
            for (int i = 0; i < live->actions->count; i++)
                note(active, player, live->actions->ids[i], action_strength(live, player, i));
    for (uint64_t key = 0; key < TW_PAD_SOUTH; key++)
        if (live->keys[key].is_down)
            note(active, 0, key, TW_FULL_STRENGTH);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_live_pad_of(live, player))
            for (tw_control control = TW_PAD_SOUTH; control < TW_CONTROL_LIMIT; control++)
                note(active, player, control, pad_strength(live, player, control, false));
}

static void list_button(const tw_input_state *state, tw_button_state now, tw_step_input *list) {
    tw_button_state seen = tw_input_state_button(state, now.player, now.id);
    // The gap between the two levels keeps a trembling stick from pressing again and again.
    if (now.strength >= (seen.flags & TW_BUTTON_HELD ? TW_RELEASE_STRENGTH : TW_PRESS_STRENGTH))
        now.flags = TW_BUTTON_HELD;
    tw_list_button(now, seen, list);
}

static void list_buttons(const tw_live *live, const tw_seating *seating,
                         const tw_input_state *state, tw_step_input *list) {
    button_list active;
    find_active_buttons(live, seating, &active);
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state at_rest = {.id = state->buttons[i].id, .player = state->buttons[i].player};
        if (tw_locals_in(seating, at_rest.player) &&
            tw_find_button(active.items, active.count, at_rest.player, at_rest.id) == active.count)
            list_button(state, at_rest, list);
    }
    for (int i = 0; i < active.count; i++)
        list_button(state, active.items[i], list);
}

void tw_list_input_changes(const tw_live *live, const tw_seating *seating,
                           const tw_input_state *state, tw_step_input *list) {
    if (!seating)
        list_viewport_changes(live->viewport, state->viewport, list);
    if (tw_seat_of(seating, 0) != TW_NO_SEAT)
        list_pointing(live, state, tw_seat_of(seating, 0), list);
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        unsigned locals = tw_locals_in(seating, seat);
        if (locals)
            list_player(live, state, seat, locals, list);
    }
    if (!seating)
        list_bindings_changes(live->actions, &live->rebound, &state->rebound, list);
    for (int local = 0; seating && local < TW_MAX_PLAYERS; local++)
        if (seating->seats[local] != TW_NO_SEAT)
            list_seat_bindings(live, state, local, seating->seats[local], list);
    list_buttons(live, seating, state, list);
}
