// The input state as one value: in snapshots, hashes and slots, and across a load.
#include "sim/input/internal.h"
#include <assert.h>
#include <math.h>
#include <string.h>

// ---- Copying -----------------------------------------------------------------------------------

#define OFFLINE_SIZE (offsetof(tw_input_state, buttons) + TW_MAX_BUTTONS * sizeof(tw_button_state))
#define MATCH_SIZE (sizeof(tw_input_state) - OFFLINE_SIZE)

_Static_assert(offsetof(tw_input_state, text) ==
                   offsetof(tw_input_state, first) + offsetof(tw_player_devices, text),
               "player 0's devices have two names, and one layout");

tw_type tw_input_state_type(const tw_input_state *state) {
    const int match_field_count = 4;
    tw_type type = *TW_TYPE(tw_input_state);
    assert(type.fields[type.field_count - match_field_count].offset ==
           offsetof(tw_input_state, is_online));
    if (!state->is_online)
        type.field_count -= match_field_count;
    return type;
}

void tw_input_state_copy(tw_input_state *to, const tw_input_state *from) {
    memcpy(to, from, to->is_online || from->is_online ? sizeof *to : OFFLINE_SIZE);
}

void tw_input_state_save(const tw_input_state *state, tw_buffer *buffer) {
    tw_buffer_write(buffer, state, state->is_online ? sizeof *state : OFFLINE_SIZE);
}

void tw_input_state_load(tw_input_state *state, tw_reader *reader) {
    tw_reader_read(reader, state, OFFLINE_SIZE);
    if (state->is_online)
        tw_reader_read(reader, (uint8_t *)state + OFFLINE_SIZE, MATCH_SIZE);
    else // A damaged slot may have left anything there.
        memset((uint8_t *)state + OFFLINE_SIZE, 0, MATCH_SIZE);
}

void tw_input_state_make_quiet(tw_input_state *quiet, const tw_input_state *state) {
    *quiet = (tw_input_state){
        .viewport = state->viewport, .rebound = state->rebound, .is_online = state->is_online};
    memcpy(quiet->players, state->players, sizeof state->players);
    memcpy(quiet->seats, state->seats, sizeof state->seats);
    for (int i = 0; i < TW_MAX_PLAYERS; i++)
        tw_devices_of(quiet, i)->pointer.position = tw_devices_of(state, i)->pointer.position;
}

// ---- Checking ----------------------------------------------------------------------------------

static bool is_finite(tw_vec2 v) {
    return isfinite(v.x + v.y);
}

static bool is_zeros(const void *bytes, size_t size) {
    const uint8_t *byte = bytes;
    return size == 0 || (*byte == 0 && memcmp(byte, byte + 1, size - 1) == 0);
}

static bool are_buttons_valid(const tw_input_state *state) {
    if (state->button_count < 0 || state->button_count > tw_button_limit(state))
        return false;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        if (button.id == 0 || button.player >= TW_MAX_PLAYERS || button.steps > INT32_MAX ||
            button.strength > TW_FULL_STRENGTH)
            return false;
    }
    return true;
}

static bool are_devices_valid(const tw_player_devices *devices) {
    const tw_pointer_state *pointer = &devices->pointer;
    bool is_valid = memchr(devices->text, 0, sizeof devices->text) &&
                    is_finite(pointer->position) && is_finite(pointer->pressed_at) &&
                    is_finite(pointer->motion) && is_finite(pointer->wheel);
    for (const tw_touch_state *at = devices->touches; at < devices->touches + TW_MAX_TOUCHES; at++)
        is_valid &= is_finite(at->position) && is_finite(at->pressed_at);
    return is_valid;
}

static bool is_seat_valid(const tw_input_state *state, int player) {
    const tw_seat_state *seat = &state->seats[player];
    const tw_motion_state *motion = &state->motion[player];
    tw_rebound rebuilt = {0};
    tw_slot slot;
    tw_control control;
    for (int i = 0; tw_rebound_at(&seat->rebound, i, &slot, &control); i++)
        if (slot.player == player && slot.index >= 0 && control < TW_CONTROL_LIMIT)
            tw_rebound_put(&rebuilt, slot, control);
    for (int i = 0; i < 3; i++)
        if (!isfinite(motion->acceleration[i]) || !isfinite(motion->spin[i]))
            return false;
    return seat->local < TW_MAX_PLAYERS && seat->keyboard < TW_MAX_PLAYERS &&
           memcmp(&rebuilt, &seat->rebound, sizeof rebuilt) == 0 &&
           tw_count_buttons(state, player).all <= TW_MAX_SEAT_BUTTONS &&
           are_devices_valid(tw_devices_of(state, player));
}

bool tw_input_state_is_valid(const tw_input_state *state) {
    if (!are_buttons_valid(state) || !memchr(state->text, 0, sizeof state->text) ||
        !is_finite(state->viewport.size))
        return false;
    if (!state->is_online)
        return is_zeros((const uint8_t *)state + OFFLINE_SIZE, MATCH_SIZE);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (!is_seat_valid(state, player))
            return false;
    return is_zeros(&state->rebound, sizeof state->rebound) &&
           is_finite(state->before_load.viewport.size);
}

// ---- Slots -------------------------------------------------------------------------------------

void tw_input_state_for_slot(tw_input_state *state) {
    const tw_input_record offline = tw_seat_record(0, TW_SEAT_OFFLINE);
    tw_apply_seat(state, &offline);
    state->rebound = (tw_rebound){0};
}

/// No machine knows what a slot has down, so none would release it. The match's devices stay whole.
static void keep_match(tw_input_state *loaded, const tw_input_state *now) {
    const tw_input_state slot = *loaded;
    *loaded = *now;
    loaded->before_load = (tw_before_load){.is_kept = true, .viewport = now->viewport};
    memcpy(loaded->before_load.players, now->players, sizeof now->players);
    memcpy(loaded->players, slot.players, sizeof slot.players);
    loaded->viewport = slot.viewport;
    loaded->standing = slot.standing;
}

// Were what is down now pressed anew, the key that loads would load for ever.
void tw_input_state_keep_devices(tw_input_state *loaded, const tw_input_state *now) {
    if (now->is_online) {
        keep_match(loaded, now);
        return;
    }
    tw_input_state_for_slot(loaded);
    loaded->rebound = now->rebound;
    for (int i = 0; i < now->button_count && loaded->button_count < TW_MAX_BUTTONS; i++) {
        tw_button_state button = now->buttons[i];
        if (!(button.flags & TW_BUTTON_HELD))
            continue;
        button.flags &= TW_BUTTON_HELD | TW_BUTTON_TAKEN;
        int at = tw_find_button(loaded->buttons, loaded->button_count, button.player, button.id);
        if (at == loaded->button_count || !(loaded->buttons[at].flags & TW_BUTTON_HELD))
            loaded->buttons[at] = button;
        loaded->button_count += at == loaded->button_count;
    }
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        if (now->touches[i].held && !loaded->touches[i].held) {
            loaded->touches[i] = now->touches[i];
            loaded->taken_touches |= now->taken_touches & 1U << i;
        }
    }
}
