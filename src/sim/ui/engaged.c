// Input for the widget that wants all of it: a text field being edited, or a binding that waits.
#include "base/context.h"
#include "sim/input/input.h"
#include "sim/input/take.h"
#include "sim/ui/run.h"
#include <string.h>
#include <tickwork/time.h>

static tw_input_state *input_state(void) {
    return tw_input_get_state(tw_thread_input);
}

bool tw_ui_key_is_down(tw_control key) {
    return tw_input_state_button(input_state(), 0, key).flags & TW_BUTTON_HELD;
}

static void send(tw_ui_view *view, tw_ui_uses *uses, tw_ui_use_kind kind, tw_control control) {
    tw_ui_use_spot(view, uses,
                   (tw_ui_use){.kind = kind,
                               .spot = view->engaged,
                               .player = view->engaged_player,
                               .control = control});
}

static void wait_for_control(tw_ui_view *view, tw_ui_uses *uses, tw_input *input) {
    bool is_over = view->engaged_steps >= tw_steps(TW_UI_BINDING_SECONDS);
    // Whoever has a pad in hand answers with it, and the others go on with theirs.
    bool has_own_pad = tw_player(view->engaged_player).uses_pad;
    for (int player = 0; !is_over && player < TW_MAX_PLAYERS; player++) {
        tw_control control = tw_pressed_control(player);
        if (control == TW_NO_CONTROL || (has_own_pad && player != view->engaged_player))
            continue;
        tw_input_take_control(input, tw_is_pad_control(control) ? player : 0, control);
        // The first finger is also the left button, and a tap should only cancel.
        if (control != TW_KEY_ESCAPE && !tw_touch(0).pressed)
            send(view, uses, TW_USE_BIND, control);
        is_over = true;
    }
    if (!is_over && tw_pressed(view->engaged_player, "back")) {
        tw_input_take_action(input, view->engaged_player, "back");
        is_over = true;
    }
    if (is_over)
        view->engaged = TW_UI_NONE;
}

/// Returns whether editing goes on.
static bool type_keys(tw_ui_view *view, tw_ui_uses *uses, tw_input *input) {
    tw_input_state *state = input_state();
    if (state->text[0]) {
        uses->typed = tw_format("%s", state->text);
        memset(state->text, 0, sizeof state->text);
        send(view, uses, TW_USE_TYPE, TW_NO_CONTROL);
    }
    bool goes_on = true;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        tw_control key = button.id < TW_CONTROL_LIMIT ? (tw_control)button.id : TW_NO_CONTROL;
        bool is_fresh = button.flags & TW_BUTTON_PRESSED;
        if (!tw_is_key(key) || !tw_button_repeats(button))
            continue;
        if (key == TW_KEY_TAB || key == TW_KEY_UP || key == TW_KEY_DOWN) {
            goes_on &= !is_fresh; // Left untaken, to move the focus.
            continue;
        }
        tw_input_take_control(input, 0, key);
        bool submits = is_fresh && (key == TW_KEY_RETURN || key == TW_KEY_NUM_ENTER);
        send(view, uses, submits ? TW_USE_SUBMIT : TW_USE_KEY, key);
        goes_on &= !submits && !(is_fresh && key == TW_KEY_ESCAPE);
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

/// The same for a pad, which has no letters.
static bool spin_letters(tw_ui_view *view, tw_ui_uses *uses, tw_input *input) {
    static const struct {
        const char *action;
        tw_control edit;
    } edits[] = {
        {"up", TW_PAD_UP}, {"down", TW_PAD_DOWN}, {"left", TW_KEY_LEFT}, {"right", TW_PAD_RIGHT}};
    int player = view->engaged_player;
    for (int i = 0; i < TW_COUNT(edits); i++) {
        if (tw_button_repeats(tw_input_action(input, player, edits[i].action)))
            send(view, uses, TW_USE_KEY, edits[i].edit);
        tw_input_take_action(input, player, edits[i].action);
    }
    if (tw_button_repeats(tw_input_state_button(input_state(), player, TW_PAD_WEST)))
        send(view, uses, TW_USE_KEY, TW_KEY_BACKSPACE);
    tw_input_take_control(input, player, TW_PAD_WEST);

    bool submits = tw_pressed(player, "confirm"), ends = submits || tw_pressed(player, "back");
    if (submits)
        send(view, uses, TW_USE_SUBMIT, TW_NO_CONTROL);
    tw_input_take_action(input, player, "confirm");
    tw_input_take_action(input, player, "back");
    return !ends;
}

/// Anyone may type for a player with a pad, unless the keyboard is all that player 0 has.
static bool is_keyboard_free_for(int player) {
    return player == 0 || !tw_player(player).uses_pad || tw_player(0).has_pad;
}

/// Returns whether editing goes on.
static bool edit_field(tw_ui_view *view, tw_ui_uses *uses, tw_input *input) {
    if (!is_keyboard_free_for(view->engaged_player))
        return spin_letters(view, uses, input);
    return type_keys(view, uses, input) && (is_any_key_down() || spin_letters(view, uses, input));
}

void tw_ui_read_engaged(tw_ui_view *view, tw_ui_uses *uses) {
    tw_input *input = tw_thread_input;
    view->engaged_steps += view->engaged_steps < INT32_MAX;
    if (tw_ui_spots_at(view->spots, view->engaged)->kind == TW_WIDGET_BINDING)
        wait_for_control(view, uses, input);
    else if (!edit_field(view, uses, input))
        view->engaged = TW_UI_NONE;
}
