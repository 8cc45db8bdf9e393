// Input for the engaged widget, which has captured the keys and pad: a text field that is being
// edited, or a binding that waits for a control.
#include "sim/input/input.h"
#include "sim/ui/run.h"
#include <assert.h>
#include <string.h>
#include <tickwork/time.h>

static tw_input_state *input_state(void) {
    return tw_input_get_state(tw_thread_input);
}

bool tw_ui_key_is_down(tw_control key) {
    return tw_input_state_button(input_state(), 0, key).flags & TW_BUTTON_HELD;
}

static void send(tw_ui_view *view, tw_ui_events *events, tw_ui_event_kind kind,
                 tw_control control) {
    tw_ui_event event = {kind, view->engaged, view->engaged_player, .control = control};
    tw_ui_send_event(view, events, event);
}

/// Returns whether the binding goes on waiting.
static bool wait_for_control(tw_ui_view *view, tw_ui_events *events) {
    if (view->engaged_steps >= tw_steps(TW_UI_BINDING_SECONDS))
        return false;
    // A player who is using a pad binds from that pad, and the other players' pads stay their own.
    bool has_own_pad = tw_player(view->engaged_player).uses_pad;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_control control = tw_pressed_control(player);
        if (control == TW_NO_CONTROL || (has_own_pad && player != view->engaged_player))
            continue;
        tw_input_take_control(tw_thread_input, tw_is_pad_control(control) ? player : 0, control);
        // The first finger is also the left button, and a tap should only cancel.
        if (control != TW_KEY_ESCAPE && !tw_touch(0).pressed)
            send(view, events, TW_UI_EVENT_BIND, control);
        return false;
    }
    bool is_cancelled = tw_pressed(view->engaged_player, "back");
    if (is_cancelled)
        tw_input_take_action(tw_thread_input, view->engaged_player, "back");
    return !is_cancelled;
}

/// Returns whether editing goes on.
static bool type_keys(tw_ui_view *view, tw_ui_events *events) {
    tw_input_state *state = input_state();
    if (state->text[0]) {
        events->typed = tw_format("%s", state->text);
        memset(state->text, 0, sizeof state->text);
        send(view, events, TW_UI_EVENT_TYPE, TW_NO_CONTROL);
    }
    bool goes_on = true;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        tw_control key = button.id < TW_CONTROL_LIMIT ? (tw_control)button.id : TW_NO_CONTROL;
        bool is_new_press = button.flags & TW_BUTTON_PRESSED;
        if (!tw_is_key(key) || !tw_button_repeats(button))
            continue;
        if (key == TW_KEY_TAB || key == TW_KEY_UP || key == TW_KEY_DOWN) {
            goes_on &= !is_new_press; // Left untaken, to move the focus.
            continue;
        }
        tw_input_take_control(tw_thread_input, 0, key);
        bool submits = is_new_press && (key == TW_KEY_RETURN || key == TW_KEY_NUM_ENTER);
        send(view, events, submits ? TW_UI_EVENT_SUBMIT : TW_UI_EVENT_KEY, key);
        goes_on &= !submits && !(is_new_press && key == TW_KEY_ESCAPE);
    }
    return goes_on;
}

static bool is_any_key_down(void) {
    const tw_input_state *state = input_state();
    for (int i = 0; i < state->button_count; i++)
        if (state->buttons[i].id < TW_CONTROL_LIMIT && tw_is_key((tw_control)state->buttons[i].id))
            return true;
    return false;
}

/// Edits with a pad, by cycling through letters. Returns whether editing goes on.
static bool type_with_pad(tw_ui_view *view, tw_ui_events *events) {
    static const struct {
        const char *action;
        tw_control edit;
    } edits[] = {
        {"up", TW_PAD_UP}, {"down", TW_PAD_DOWN}, {"left", TW_KEY_LEFT}, {"right", TW_PAD_RIGHT}};
    int player = view->engaged_player;
    for (int i = 0; i < TW_COUNT(edits); i++) {
        if (tw_button_repeats(tw_input_action(tw_thread_input, player, edits[i].action)))
            send(view, events, TW_UI_EVENT_KEY, edits[i].edit);
        tw_input_take_action(tw_thread_input, player, edits[i].action);
    }
    if (tw_button_repeats(tw_input_state_button(input_state(), player, TW_PAD_WEST)))
        send(view, events, TW_UI_EVENT_KEY, TW_KEY_BACKSPACE);
    tw_input_take_control(tw_thread_input, player, TW_PAD_WEST);

    bool submits = tw_pressed(player, "confirm"), ends = submits || tw_pressed(player, "back");
    if (submits)
        send(view, events, TW_UI_EVENT_SUBMIT, TW_NO_CONTROL);
    tw_input_take_action(tw_thread_input, player, "confirm");
    tw_input_take_action(tw_thread_input, player, "back");
    return !ends;
}

/// Returns whether editing goes on.
static bool edit_field(tw_ui_view *view, tw_ui_events *events) {
    // Anyone may type for a player with a pad, unless the keyboard is all that player 0 has.
    int player = view->engaged_player;
    if (player != 0 && tw_player(player).uses_pad && !tw_player(0).has_pad)
        return type_with_pad(view, events);
    return type_keys(view, events) && (is_any_key_down() || type_with_pad(view, events));
}

void tw_ui_read_engaged(tw_ui_view *view, tw_ui_events *events) {
    assert(view->engaged != TW_UI_NONE);
    view->engaged_steps += view->engaged_steps < INT32_MAX;
    bool is_binding = tw_ui_spots_at(view->spots, view->engaged)->kind == TW_WIDGET_BINDING;
    if (!(is_binding ? wait_for_control(view, events) : edit_field(view, events)))
        view->engaged = TW_UI_NONE;
}
