// Which records cannot share a step. A step shows one press and one release of each button, so a
// record that would hide one waits for the next, in the queue or on the host of a match.
#include "sim/input/internal.h"

static bool repeats_an_edge(const tw_input_record *record, bool held, bool pressed, bool released) {
    return record->on != held && (record->on ? pressed : released);
}

static bool button_must_wait(const tw_input_state *state, const tw_input_record *record) {
    tw_button_state button = tw_input_state_button(state, record->player, record->id);
    if (state->is_online && button.id == 0) {
        tw_button_counts counts = tw_count_buttons(state, record->player);
        if (counts.all >= TW_MAX_SEAT_BUTTONS && counts.at_rest > 0)
            return true;
    }
    return repeats_an_edge(record, button.flags & TW_BUTTON_HELD, button.flags & TW_BUTTON_PRESSED,
                           button.flags & TW_BUTTON_RELEASED);
}

/// A step cannot tell the order of its text and its keys, so its text always comes first.
static bool can_type(const tw_input_state *state, int player, uint32_t code) {
    static const tw_control editing_keys[] = {
        TW_KEY_BACKSPACE, TW_KEY_DELETE, TW_KEY_RETURN, TW_KEY_NUM_ENTER, TW_KEY_TAB, TW_KEY_LEFT,
        TW_KEY_RIGHT,     TW_KEY_UP,     TW_KEY_DOWN,   TW_KEY_HOME,      TW_KEY_END};
    for (int i = 0; i < TW_COUNT(editing_keys); i++)
        if (tw_input_state_button(state, player, editing_keys[i]).flags & TW_BUTTON_PRESSED)
            return false;
    return tw_input_state_can_type(state, player, code);
}

/// Whether a mouse button or a finger has come up in this step.
static bool has_clicked(const tw_input_state *state, int player) {
    bool has = false;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        has |= button.player == player && tw_is_mouse_id(button.id) &&
               button.flags & TW_BUTTON_RELEASED;
    }
    for (int i = 0; i < TW_MAX_TOUCHES; i++)
        has |= tw_devices_of(state, player)->touches[i].released;
    return has;
}

bool tw_record_must_wait(const tw_input_state *state, const tw_input_record *record) {
    const int player = record->player;
    if (player >= TW_MAX_PLAYERS)
        return false;
    // An interruption would take away a click of the same step, before it or after.
    bool is_interrupted = state->seats[player].is_interrupted;
    if (record->kind == TW_RECORD_SEAT)
        return !record->on && record->number == TW_SEAT_INTERRUPTED && has_clicked(state, player);
    if (record->kind == TW_RECORD_BUTTON)
        return (is_interrupted && record->on && tw_is_mouse_id(record->id)) ||
               button_must_wait(state, record);
    if (record->kind == TW_RECORD_TOUCH && record->number < TW_MAX_TOUCHES) {
        // A new finger in the place of one that has just lifted would hide where that one ended.
        const tw_touch_state *touch = &tw_devices_of(state, player)->touches[record->number];
        return (is_interrupted && record->on) ||
               repeats_an_edge(record, touch->held, touch->released, touch->released);
    }
    if (record->kind == TW_RECORD_PLAYER) {
        const tw_player_state *who = &state->players[player];
        return repeats_an_edge(record, who->is_present, who->joined, who->left);
    }
    return record->kind == TW_RECORD_CHARACTER && !can_type(state, player, record->number);
}
