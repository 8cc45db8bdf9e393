// One machine's side of a match: its seats, and the records that it sends for them. They come from
// the same queue as offline, but are the difference from what has been sent, and not from the
// state, which is some steps behind. An offline game does not link this.
#include "sim/input/internal.h"
#include <assert.h>
#include <math.h>

unsigned tw_seats_of(const tw_seating *seating) {
    unsigned seats = 0;
    for (int local = 0; local < TW_MAX_PLAYERS; local++) {
        int seat = seating->seats[local];
        assert(seat >= TW_NO_SEAT && seat < TW_MAX_PLAYERS);
        if (seat != TW_NO_SEAT)
            seats |= 1U << seat;
    }
    return seats;
}

// ---- What has been sent ------------------------------------------------------------------------

static void forget_bindings(tw_rebound *sent, const tw_rebound *slots) {
    tw_slot slot;
    tw_control control;
    for (int i = 0; tw_rebound_at(slots, i, &slot, &control); i++)
        tw_rebound_put(sent, slot, TW_CONTROL_LIMIT);
}

// Each value becomes one that no device can have, so that the next sample tells of it, whatever it
// is by then. Were a button simply dropped, a press that is still on its way would never be
// released.
void tw_input_forget_sent(tw_input *input, unsigned seats) {
    if (!input->has_seating)
        return;
    tw_input_state *sent = &input->preview;
    for (int i = 0; i < sent->button_count; i++)
        if (seats >> sent->buttons[i].player & 1)
            sent->buttons[i].strength = TW_FULL_STRENGTH + 1;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        if (!(seats >> seat & 1))
            continue;
        tw_player_devices *devices = tw_devices_of(sent, seat);
        devices->pointer.is_known = false;
        for (int i = 0; i < TW_MAX_TOUCHES; i++)
            devices->touches[i].position.x = NAN;
        sent->players[seat].has_pad = false;
        sent->players[seat].uses_pad = true;
        sent->motion[seat].acceleration[0] = sent->motion[seat].spin[0] = NAN;
        forget_bindings(&sent->seats[seat].rebound, &sent->seats[seat].rebound);
        forget_bindings(&sent->seats[seat].rebound, &input->state.seats[seat].rebound);
    }
    input->is_behind = true;
}

static void take_seat(tw_input *input, const tw_seating *seating, int local) {
    tw_input_state *sent = &input->preview;
    if (input->has_seating) {
        int seat = seating->seats[local];
        tw_drop_buttons(sent, seat, 0);
        *tw_devices_of(sent, seat) = (tw_player_devices){0};
        sent->motion[seat] = (tw_motion_state){0};
    }
    tw_step_input *records = &input->changes;
    tw_step_input_clear(records);
    tw_list_seat_taken(seating, local, records);
    for (uint32_t i = 0; i < records->records.count; i++)
        tw_input_state_apply(sent, &input->actions, &records->records.items[i]);
    input->live.is_first_removed &= local != 0;
}

void tw_input_set_seating(tw_input *input, const tw_seating *seating) {
    input->is_behind = true;
    if (!seating) {
        input->has_seating = false;
        return;
    }
    const bool goes_online = !input->has_seating;
    if (goes_online) {
        input->preview = input->state;
        input->preview.before_load = (tw_before_load){0};
    }
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        if (seating->seats[local] != TW_NO_SEAT &&
            (goes_online || seating->seats[local] != input->seating.seats[local]))
            take_seat(input, seating, local);
    input->seating = *seating;
    input->has_seating = true;
    if (goes_online)
        tw_input_forget_sent(input, tw_seats_of(seating));
}

void tw_input_set_guest(tw_input *input, bool is_guest) {
    input->is_guest = is_guest;
}

// ---- Sampling ----------------------------------------------------------------------------------

/// Sixtieths are what `tw_pack_value` has short codes for.
static float to_sixtieths(float value) {
    return (float)(floor((double)value * 60 + 0.5) / 60);
}

static void prepare_for_sending(tw_input_event *event) {
    switch (event->kind) {
    case TW_INPUT_POINTER:
    case TW_INPUT_FINGER_DOWN:
    case TW_INPUT_FINGER_MOVE:
    case TW_INPUT_FINGER_UP:
    case TW_INPUT_ACCELERATION:
    case TW_INPUT_SPIN:
        event->xy = tw_xy(to_sixtieths(event->xy.x), to_sixtieths(event->xy.y));
        event->z = to_sixtieths(event->z);
        break;
    case TW_INPUT_WHEEL: // Turns that have merged may be out of range together.
        event->xy = tw_xy(tw_clamp(event->xy.x, -TW_MAX_MAGNITUDE, TW_MAX_MAGNITUDE),
                          tw_clamp(event->xy.y, -TW_MAX_MAGNITUDE, TW_MAX_MAGNITUDE));
        break;
    default: break;
    }
}

void tw_input_sample(tw_input *input, tw_step_input *records) {
    assert(input->has_seating);
    for (uint32_t i = 0; i < input->queue.count; i++)
        prepare_for_sending(&input->queue.items[i].event);
    tw_input_state_begin_step(&input->preview);
    // In a list of its own, or it would merge into what `records` holds of earlier samples.
    tw_step_input *sample = &input->sample;
    tw_step_input_clear(sample);
    tw_take_from_queue(input, sample);
    for (uint32_t i = 0; i < sample->records.count; i++)
        *TW_PUSH(records->records) = sample->records.items[i];
}

unsigned tw_input_local_players(const tw_input *input) {
    unsigned players = 1;
    for (int local = 1; local < TW_MAX_PLAYERS; local++)
        players |= (unsigned)tw_live_is_seated(&input->live, local) << local;
    return players;
}

tw_viewport_state tw_input_local_viewport(const tw_input *input) {
    return input->live.viewport;
}
