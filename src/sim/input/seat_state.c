// The part of the input state that a match adds: who sits where, and each seat's share of the
// buttons. It is in every game, since any game can play the replay of a match.
#include "sim/input/internal.h"
#include <string.h>

// ---- Buttons -----------------------------------------------------------------------------------

static void remove_button(tw_input_state *state, int index) {
    tw_button_state *button = &state->buttons[index];
    memmove(button, button + 1, (size_t)(--state->button_count - index) * sizeof *button);
    state->buttons[state->button_count] = (tw_button_state){0};
}

tw_button_counts tw_count_buttons(const tw_input_state *state, int seat) {
    tw_button_counts counts = {0};
    for (int i = 0; i < state->button_count; i++) {
        if (state->buttons[i].player == seat) {
            counts.all++;
            counts.at_rest += tw_is_at_rest(state->buttons[i]);
        }
    }
    return counts;
}

bool tw_make_room_for_button(tw_input_state *state, const tw_input_record *record) {
    if (!record->on && record->number == 0)
        return false; // It is at rest already.
    if (tw_count_buttons(state, record->player).all < TW_MAX_SEAT_BUTTONS)
        return true;
    for (int i = 0; i < state->button_count; i++) {
        if (state->buttons[i].player == record->player && tw_is_at_rest(state->buttons[i])) {
            remove_button(state, i);
            return true;
        }
    }
    return false;
}

void tw_drop_buttons(tw_input_state *state, int seat, int kept) {
    for (int i = 0; i < state->button_count; i++)
        if (state->buttons[i].player == seat && kept-- <= 0)
            remove_button(state, i--);
}

// ---- Seats -------------------------------------------------------------------------------------

static void return_from_load(tw_input_state *state) {
    const tw_before_load *before = &state->before_load;
    state->viewport = before->viewport;
    for (int i = 0; i < TW_MAX_PLAYERS; i++) {
        tw_set_presence(&state->players[i], before->players[i].is_present);
        state->players[i].has_pad = before->players[i].has_pad;
        state->players[i].uses_pad = before->players[i].uses_pad;
    }
    state->before_load = (tw_before_load){0};
}

void tw_age_seats(tw_input_state *state) {
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        state->seats[seat].is_interrupted = false;
        if (!state->seats[seat].is_taken)
            *tw_devices_of(state, seat) = (tw_player_devices){0};
        else if (seat > 0)
            tw_age_devices(tw_devices_of(state, seat));
    }
    if (state->before_load.is_kept)
        return_from_load(state);
}

static void go_online(tw_input_state *state) {
    state->is_online = true;
    state->rebound = (tw_rebound){0};
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        tw_drop_buttons(state, seat, TW_MAX_SEAT_BUTTONS);
}

/// Actions and pads stay, for the records that release them.
static void go_offline(tw_input_state *state) {
    bool keeps_first = state->seats[0].is_taken;
    for (int i = state->button_count - 1; i >= 0; i--)
        if (state->buttons[i].id < TW_PAD_SOUTH && (state->buttons[i].player > 0 || !keeps_first))
            remove_button(state, i);
    for (int seat = TW_MAX_PLAYERS - 1; state->button_count > TW_MAX_BUTTONS; seat--)
        tw_drop_buttons(state, seat, 0);
    if (!keeps_first)
        state->first = (tw_player_devices){0};
    memset(state->others, 0, sizeof state->others);
    memset(state->seats, 0, sizeof state->seats);
    state->before_load = (tw_before_load){0};
    state->is_online = false;
}

static void interrupt(tw_input_state *state, int seat) {
    state->seats[seat].is_interrupted = true;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state *button = &state->buttons[i];
        if (button->player == seat && tw_is_mouse_id(button->id) &&
            button->flags & TW_BUTTON_HELD) {
            button->flags = (uint8_t)((button->flags & ~TW_BUTTON_HELD) | TW_BUTTON_RELEASED);
            button->strength = 0;
        }
    }
    tw_touch_state *touches = tw_devices_of(state, seat)->touches;
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        touches[i].released |= touches[i].held;
        touches[i].held = false;
    }
}

void tw_apply_seat(tw_input_state *state, const tw_input_record *record) {
    tw_seat_state *seat = &state->seats[record->player];
    if (record->on && record->number < TW_MAX_PLAYERS * TW_MAX_PLAYERS) {
        if (!state->is_online)
            go_online(state);
        *seat = (tw_seat_state){.is_taken = true,
                                .is_interrupted = seat->is_interrupted,
                                .local = (uint8_t)(record->number % TW_MAX_PLAYERS),
                                .keyboard = (uint8_t)(record->number / TW_MAX_PLAYERS)};
    }
    if (record->on || !state->is_online)
        return;
    if (record->number == TW_SEAT_VACATED) {
        *seat = (tw_seat_state){0};
        interrupt(state, record->player);
        // Its position stays for this step, for whatever was being dragged.
        tw_devices_of(state, record->player)->pointer.is_known = false;
    } else if (record->number == TW_SEAT_INTERRUPTED) {
        interrupt(state, record->player);
    } else if (record->number == TW_SEAT_OFFLINE) {
        go_offline(state);
    }
}
