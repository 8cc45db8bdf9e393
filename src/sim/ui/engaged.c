// Input for a machine's engaged widget, which has captured its keys and pad: a text field that is
// being edited, or a binding that waits for a control.
#include "sim/ui/run.h"
#include <assert.h>
#include <string.h>
#include <tickwork/time.h>

static tw_input_state *input_state(void) {
    return tw_input_get_state(tw_thread_input);
}

/// The key that a button is, if it is one of this machine's keyboard.
static tw_control key_of(const tw_ui_reader *reader, tw_button_state button) {
    bool is_key = button.id < TW_CONTROL_LIMIT && tw_is_key((tw_control)button.id);
    return is_key && button.player == reader->machine ? (tw_control)button.id : TW_NO_CONTROL;
}

static void send(tw_ui_reader *reader, tw_ui_event_kind kind, tw_control control) {
    tw_ui_event event = {kind, reader->here->engaged, reader->here->engaged_player,
                         .control = control};
    tw_ui_send_event(reader, event);
}

/// Returns whether the binding goes on waiting.
static bool wait_for_control(tw_ui_reader *reader) {
    if (reader->here->engaged_steps >= tw_steps(TW_UI_BINDING_SECONDS))
        return false;
    // A player who is using a pad binds from that pad, and the other players' pads stay their own.
    bool has_own_pad = tw_player(reader->here->engaged_player).uses_pad;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (reader->shared->machine_of[player] != reader->machine ||
            (has_own_pad && player != reader->here->engaged_player))
            continue;
        tw_control control = tw_pressed_control(player);
        if (control == TW_NO_CONTROL)
            continue;
        tw_input_take_control(tw_thread_input,
                              tw_is_pad_control(control) ? player : reader->machine, control);
        // The first finger is also the left button, and a tap should only cancel.
        if (control != TW_KEY_ESCAPE && !tw_player_touch(reader->machine, 0).pressed)
            send(reader, TW_UI_EVENT_BIND, control);
        return false;
    }
    bool is_cancelled = tw_pressed(reader->here->engaged_player, "back");
    if (is_cancelled)
        tw_input_take_action(tw_thread_input, reader->here->engaged_player, "back");
    return !is_cancelled;
}

/// Returns whether editing goes on.
static bool type_keys(tw_ui_reader *reader) {
    tw_player_devices *devices = tw_ui_devices(reader);
    if (devices->text[0]) {
        tw_ui_send_event(reader, (tw_ui_event){TW_UI_EVENT_TYPE, reader->here->engaged,
                                               reader->here->engaged_player,
                                               .typed = tw_format("%s", devices->text)});
        memset(devices->text, 0, sizeof devices->text);
    }
    const tw_input_state *state = input_state();
    bool goes_on = true;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        tw_control key = key_of(reader, button);
        bool is_new_press = button.flags & TW_BUTTON_PRESSED;
        if (key == TW_NO_CONTROL || !tw_button_repeats(button))
            continue;
        if (key == TW_KEY_TAB || key == TW_KEY_UP || key == TW_KEY_DOWN) {
            goes_on &= !is_new_press; // Left untaken, to move the focus.
            continue;
        }
        tw_input_take_control(tw_thread_input, reader->machine, key);
        bool submits = is_new_press && (key == TW_KEY_RETURN || key == TW_KEY_NUM_ENTER);
        send(reader, submits ? TW_UI_EVENT_SUBMIT : TW_UI_EVENT_KEY, key);
        goes_on &= !submits && !(is_new_press && key == TW_KEY_ESCAPE);
    }
    return goes_on;
}

static bool is_any_key_down(const tw_ui_reader *reader) {
    const tw_input_state *state = input_state();
    for (int i = 0; i < state->button_count; i++)
        if (key_of(reader, state->buttons[i]) != TW_NO_CONTROL)
            return true;
    return false;
}

/// Edits with a pad, by cycling through letters. Returns whether editing goes on.
static bool type_with_pad(tw_ui_reader *reader) {
    static const struct {
        const char *action;
        tw_control edit;
    } edits[] = {
        {"up", TW_PAD_UP}, {"down", TW_PAD_DOWN}, {"left", TW_KEY_LEFT}, {"right", TW_PAD_RIGHT}};
    int player = reader->here->engaged_player;
    for (int i = 0; i < TW_COUNT(edits); i++) {
        if (tw_button_repeats(tw_input_action(tw_thread_input, player, edits[i].action)))
            send(reader, TW_UI_EVENT_KEY, edits[i].edit);
        tw_input_take_action(tw_thread_input, player, edits[i].action);
    }
    if (tw_button_repeats(tw_input_state_button(input_state(), player, TW_PAD_WEST)))
        send(reader, TW_UI_EVENT_KEY, TW_KEY_BACKSPACE);
    tw_input_take_control(tw_thread_input, player, TW_PAD_WEST);

    bool submits = tw_pressed(player, "confirm"), ends = submits || tw_pressed(player, "back");
    if (submits)
        send(reader, TW_UI_EVENT_SUBMIT, TW_NO_CONTROL);
    tw_input_take_action(tw_thread_input, player, "confirm");
    tw_input_take_action(tw_thread_input, player, "back");
    return !ends;
}

/// Returns whether editing goes on.
static bool edit_field(tw_ui_reader *reader) {
    // Anyone may type for a player with a pad, unless the keyboard is all that its own player has.
    int player = reader->here->engaged_player;
    if (player != reader->machine && tw_player(player).uses_pad &&
        !tw_player(reader->machine).has_pad)
        return type_with_pad(reader);
    return type_keys(reader) && (is_any_key_down(reader) || type_with_pad(reader));
}

void tw_ui_read_engaged(tw_ui_reader *reader) {
    assert(reader->here->engaged != TW_UI_NONE);
    reader->here->engaged_steps += reader->here->engaged_steps < INT32_MAX;
    bool is_binding =
        tw_ui_spots_at(reader->view->spots, reader->here->engaged)->kind == TW_WIDGET_BINDING;
    if (!(is_binding ? wait_for_control(reader) : edit_field(reader)))
        reader->here->engaged = TW_UI_NONE;
}
