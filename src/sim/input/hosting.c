// The host's side of a match: checking the records that machines send, and making those that seat,
// release and unseat their players. An offline game does not link this.
#include "sim/input/internal.h"
#include <assert.h>

// ---- Checking ----------------------------------------------------------------------------------

/// Whether the first `count` values are in range, and the rest are zero.
static bool has_values(const tw_input_record *record, int count) {
    for (int i = 0; i < TW_COUNT(record->values); i++)
        if (!(tw_abs(record->values[i]) <= (i < count ? TW_MAX_MAGNITUDE : 0)))
            return false;
    return true;
}

static bool is_button(const tw_input_state *state, const tw_action_table *actions,
                      const tw_input_record *record) {
    bool is_known = record->id < TW_CONTROL_LIMIT ? tw_is_control((tw_control)record->id)
                                                  : tw_action_index(actions, record->id) >= 0;
    bool is_strength =
        record->on ? record->number >= TW_RELEASE_STRENGTH && record->number <= TW_FULL_STRENGTH
                   : record->number < TW_PRESS_STRENGTH;
    bool leaves_rest = record->number > 0 &&
                       tw_is_at_rest(tw_input_state_button(state, record->player, record->id));
    tw_button_counts counts = tw_count_buttons(state, record->player);
    return is_known && is_strength &&
           (!leaves_rest || counts.all - counts.at_rest < TW_MAX_SEAT_BUTTONS);
}

static bool is_binding(const tw_action_table *actions, const tw_input_record *record) {
    uint32_t control = record->number / TW_MAX_BINDINGS;
    if (tw_action_index(actions, record->id) < 0 || control >= TW_CONTROL_LIMIT)
        return false;
    bool is_pad_slot = record->number % TW_MAX_BINDINGS >= TW_BINDING_PAD;
    return control == TW_NO_CONTROL || (record->on && tw_is_control((tw_control)control) &&
                                        tw_is_pad_control((tw_control)control) == is_pad_slot);
}

static bool is_character(uint32_t code) {
    return tw_is_typable(code) && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

bool tw_is_seat_record(const tw_input_state *state, const tw_action_table *actions,
                       const tw_input_record *record) {
    bool has_id = record->kind == TW_RECORD_BUTTON || record->kind == TW_RECORD_BINDING;
    if (record->player >= TW_MAX_PLAYERS || (record->id != 0 && !has_id))
        return false;
    bool has_only_values = record->number == 0 && !record->on;
    switch ((tw_record_kind)record->kind) {
    case TW_RECORD_BUTTON: return has_values(record, 0) && is_button(state, actions, record);
    case TW_RECORD_POINTER:
    case TW_RECORD_WHEEL: return has_values(record, 2) && has_only_values;
    case TW_RECORD_TOUCH: return has_values(record, 2) && record->number < TW_MAX_TOUCHES;
    case TW_RECORD_CHARACTER:
        return has_values(record, 0) && !record->on && is_character(record->number);
    case TW_RECORD_ACCELERATION:
    case TW_RECORD_SPIN: return has_values(record, 3) && has_only_values;
    case TW_RECORD_PLAYER:
        return has_values(record, 0) && (record->on || record->player != 0) &&
               record->number <= (TW_PLAYER_HAS_PAD | TW_PLAYER_USES_PAD);
    case TW_RECORD_BINDING: return has_values(record, 0) && is_binding(actions, record);
    case TW_RECORD_SEAT:
        return has_values(record, 0) && !record->on && record->number == TW_SEAT_INTERRUPTED;
    case TW_RECORD_VIEWPORT: break;
    }
    return false;
}

// ---- Seating -----------------------------------------------------------------------------------

static tw_input_record taken_record(int seat, int local, int keyboard) {
    return (tw_input_record){.kind = TW_RECORD_SEAT,
                             .player = (uint8_t)seat,
                             .on = true,
                             .number = (uint32_t)(local + TW_MAX_PLAYERS * keyboard)};
}

static tw_input_record presence_record(int seat, bool is_present) {
    return (tw_input_record){.kind = TW_RECORD_PLAYER, .player = (uint8_t)seat, .on = is_present};
}

void tw_list_seat_taken(const tw_seating *seating, int local, tw_step_input *list) {
    int seat = seating->seats[local], first = seating->seats[0];
    assert(seat >= 0 && seat < TW_MAX_PLAYERS);
    *TW_PUSH(list->records) = taken_record(seat, local, first != TW_NO_SEAT ? first : seat);
    *TW_PUSH(list->records) = presence_record(seat, true);
}

static void list_release(tw_button_state button, tw_step_input *list) {
    tw_list_button((tw_button_state){.id = button.id, .player = button.player}, button, list);
}

void tw_list_seat_released(const tw_input_state *state, const tw_action_table *actions,
                           unsigned seats, tw_step_input *list) {
    (void)actions;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        if (seats >> seat & 1) {
            *TW_PUSH(list->records) = tw_seat_record(seat, TW_SEAT_INTERRUPTED);
            tw_list_motion(seat, (tw_motion_state){0}, state->motion[seat], list);
        }
    }
    for (int i = 0; i < state->button_count; i++)
        if (seats >> state->buttons[i].player & 1)
            list_release(state->buttons[i], list);
}

void tw_list_seat_vacated(const tw_input_state *state, const tw_action_table *actions,
                          unsigned seats, tw_step_input *list) {
    tw_list_seat_released(state, actions, seats, list);
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        if (seats >> seat & 1) {
            *TW_PUSH(list->records) = presence_record(seat, seat == 0);
            *TW_PUSH(list->records) = tw_seat_record(seat, TW_SEAT_VACATED);
        }
    }
}
