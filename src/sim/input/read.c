// What games call to read input. All of it answers from the input state alone.
#include "base/context.h"
#include "sim/input/internal.h"

/// This thread's input, or NULL if there is none or no such player.
static const tw_input *input_for(const char *function, int player) {
    const tw_context *context = tw_context_for(function, TW_IN_ANY);
    return context && tw_check_player(player) ? tw_thread_input : NULL;
}

static const tw_input_state *state_for(const char *function) {
    static const tw_input_state nothing;
    const tw_input *input = input_for(function, 0);
    return input ? &input->state : &nothing;
}

// ---- Buttons -----------------------------------------------------------------------------------

/// A button as the game may see it.
static tw_button_state seen(const tw_input *input, tw_button_state button) {
    if (input->hides_changes)
        button.flags &= TW_BUTTON_HELD | TW_BUTTON_TAKEN;
    return button.flags & TW_BUTTON_TAKEN ? (tw_button_state){0} : button;
}

static bool hides_changes(void) {
    return tw_thread_input && tw_thread_input->hides_changes;
}

/// Passes on `answer`. If it is yes, what the game asks for next is that player's doing.
static bool caused_by(int player, bool answer) {
    if (answer)
        tw_thread_input->cause = player;
    return answer;
}

static bool has_edge(tw_button_state button, tw_button_flag edge) {
    return caused_by(button.player, button.flags & edge);
}

static tw_button_state action_button(const char *function, int player, const char *name) {
    const tw_input *input = input_for(function, player);
    int index = input ? tw_action_named(&input->actions, name) : -1;
    if (index < 0)
        return (tw_button_state){0};
    _Static_assert(TW_MAX_ACTIONS <= 64, "each has a bit");
    int first_local = input->has_seating ? input->seating.seats[0] : 0;
    tw_thread_input->reads.actions |= (uint64_t)(player == first_local) << index;
    return seen(input, tw_input_state_button(&input->state, player, input->actions.ids[index]));
}

static tw_button_state control_button(const char *function, int player, tw_control control,
                                      bool (*is_wanted)(tw_control)) {
    const tw_input *input = input_for(function, player);
    if (input && control == TW_MOUSE_RIGHT)
        tw_thread_input->reads.right_button = true;
    if (input && is_wanted(control))
        return seen(input, tw_input_state_button(&input->state, player, control));
    if (input && tw_is_control(control))
        tw_mistake("input", "%s cannot read %s, which is on another device", function,
                   tw_control_name(control));
    else if (input && control != TW_NO_CONTROL)
        tw_mistake("input", "%s was given %d, which is not a tw_control", function, (int)control);
    return (tw_button_state){0};
}

static float strength_of(tw_button_state button) {
    return (float)button.strength / TW_FULL_STRENGTH;
}

static tw_vec2 no_longer_than_one(tw_vec2 v) {
    return tw_dot(v, v) > 1 ? tw_normalize(v) : v;
}

/// At least 1, even for a NaN.
static uint32_t to_steps(float seconds, int steps_per_second) {
    float steps = tw_round(seconds * (float)steps_per_second);
    return steps >= 1 ? (uint32_t)tw_min(steps, 2e9f) : 1;
}

static bool repeats(tw_button_state button, float delay_seconds, float interval_seconds) {
    if (button.flags & TW_BUTTON_PRESSED)
        return true;
    if (!(button.flags & TW_BUTTON_HELD) || hides_changes())
        return false;
    int rate = tw_thread_input->steps_per_second;
    uint32_t delay = to_steps(delay_seconds, rate);
    return button.steps >= delay && (button.steps - delay) % to_steps(interval_seconds, rate) == 0;
}

bool tw_button_repeats(tw_button_state button) {
    const float delay_seconds = 0.4f, interval_seconds = 0.1f;
    return caused_by(button.player, repeats(button, delay_seconds, interval_seconds));
}

// ---- Actions -----------------------------------------------------------------------------------

bool tw_pressed(int player, const char *action) {
    return has_edge(action_button(__func__, player, action), TW_BUTTON_PRESSED);
}

bool tw_held(int player, const char *action) {
    return action_button(__func__, player, action).flags & TW_BUTTON_HELD;
}

bool tw_released(int player, const char *action) {
    return has_edge(action_button(__func__, player, action), TW_BUTTON_RELEASED);
}

bool tw_repeated(int player, const char *action) {
    return tw_button_repeats(action_button(__func__, player, action));
}

bool tw_repeated_every(int player, const char *action, float delay, float interval) {
    return caused_by(player, repeats(action_button(__func__, player, action), delay, interval));
}

int tw_held_steps(int player, const char *action) {
    return (int)action_button(__func__, player, action).steps;
}

float tw_strength(int player, const char *action) {
    return strength_of(action_button(__func__, player, action));
}

float tw_axis(int player, const char *negative, const char *positive) {
    float less = strength_of(action_button(__func__, player, negative));
    return strength_of(action_button(__func__, player, positive)) - less;
}

float tw_named_axis(int player, const char *axis) {
    const tw_input *input = input_for(__func__, player);
    const tw_axis_actions *ends = input ? tw_axis_named(&input->actions, axis) : NULL;
    if (!ends)
        return 0;
    const char *const *names = input->actions.names;
    return tw_axis(player, names[ends->negative], names[ends->positive]);
}

tw_vec2 tw_axes(int player, const char *left, const char *right, const char *up, const char *down) {
    float x = tw_axis(player, left, right);
    return no_longer_than_one(tw_xy(x, tw_axis(player, up, down)));
}

tw_vec2 tw_movement(int player) {
    return tw_axes(player, "left", "right", "up", "down");
}

tw_control tw_binding(int player, const char *action, int slot) {
    const tw_input *input = input_for(__func__, player);
    int index = input && tw_check_index("slot", slot, TW_MAX_BINDINGS)
                    ? tw_action_named(&input->actions, action)
                    : -1;
    return index < 0 ? TW_NO_CONTROL : tw_input_binding(input, (tw_slot){player, index, slot});
}

tw_control tw_pressed_control(int player) {
    const tw_input *input = input_for(__func__, player);
    for (int i = 0; input && i < input->state.button_count; i++) {
        tw_button_state button = seen(input, input->state.buttons[i]);
        if (button.id < TW_CONTROL_LIMIT &&
            button.player == tw_holder_of(&input->state, player, button.id) &&
            caused_by(player, button.flags & TW_BUTTON_PRESSED))
            return (tw_control)button.id;
    }
    return TW_NO_CONTROL;
}

// ---- Devices -----------------------------------------------------------------------------------

bool tw_key_pressed(tw_control key) {
    return has_edge(control_button(__func__, 0, key, tw_is_key), TW_BUTTON_PRESSED);
}

bool tw_key_held(tw_control key) {
    return control_button(__func__, 0, key, tw_is_key).flags & TW_BUTTON_HELD;
}

bool tw_key_released(tw_control key) {
    return has_edge(control_button(__func__, 0, key, tw_is_key), TW_BUTTON_RELEASED);
}

bool tw_key_repeated(tw_control key) {
    return tw_button_repeats(control_button(__func__, 0, key, tw_is_key));
}

bool tw_mouse_pressed(tw_control button) {
    return has_edge(control_button(__func__, 0, button, tw_is_mouse_button), TW_BUTTON_PRESSED);
}

bool tw_mouse_held(tw_control button) {
    return control_button(__func__, 0, button, tw_is_mouse_button).flags & TW_BUTTON_HELD;
}

bool tw_mouse_released(tw_control button) {
    return has_edge(control_button(__func__, 0, button, tw_is_mouse_button), TW_BUTTON_RELEASED);
}

bool tw_player_key_pressed(int player, tw_control key) {
    return has_edge(control_button(__func__, player, key, tw_is_key), TW_BUTTON_PRESSED);
}

bool tw_player_key_held(int player, tw_control key) {
    return control_button(__func__, player, key, tw_is_key).flags & TW_BUTTON_HELD;
}

bool tw_player_key_released(int player, tw_control key) {
    return has_edge(control_button(__func__, player, key, tw_is_key), TW_BUTTON_RELEASED);
}

bool tw_player_key_repeated(int player, tw_control key) {
    return tw_button_repeats(control_button(__func__, player, key, tw_is_key));
}

bool tw_player_mouse_pressed(int player, tw_control button) {
    return has_edge(control_button(__func__, player, button, tw_is_mouse_button),
                    TW_BUTTON_PRESSED);
}

bool tw_player_mouse_held(int player, tw_control button) {
    return control_button(__func__, player, button, tw_is_mouse_button).flags & TW_BUTTON_HELD;
}

bool tw_player_mouse_released(int player, tw_control button) {
    return has_edge(control_button(__func__, player, button, tw_is_mouse_button),
                    TW_BUTTON_RELEASED);
}

bool tw_pad_pressed(int player, tw_control control) {
    return has_edge(control_button(__func__, player, control, tw_is_pad_control),
                    TW_BUTTON_PRESSED);
}

bool tw_pad_held(int player, tw_control control) {
    return control_button(__func__, player, control, tw_is_pad_control).flags & TW_BUTTON_HELD;
}

bool tw_pad_released(int player, tw_control control) {
    return has_edge(control_button(__func__, player, control, tw_is_pad_control),
                    TW_BUTTON_RELEASED);
}

float tw_pad_strength(int player, tw_control control) {
    return strength_of(control_button(__func__, player, control, tw_is_pad_control));
}

static tw_vec2 stick(const char *function, int player, tw_control left) {
    float ways[4];
    for (unsigned i = 0; i < 4; i++)
        ways[i] = strength_of(control_button(function, player, left + i, tw_is_pad_control));
    return no_longer_than_one(tw_xy(ways[1] - ways[0], ways[3] - ways[2]));
}

tw_vec2 tw_left_stick(int player) {
    return stick(__func__, player, TW_PAD_LEFT_STICK_LEFT);
}

tw_vec2 tw_right_stick(int player) {
    return stick(__func__, player, TW_PAD_RIGHT_STICK_LEFT);
}

tw_viewport_state tw_viewport(void) {
    return state_for(__func__)->viewport;
}

static const tw_player_devices *devices_for(const char *function, int player) {
    static const tw_player_devices nothing;
    const tw_input *input = input_for(function, player);
    return input ? tw_devices_of(&input->state, player) : &nothing;
}

static tw_pointer_state pointer_of(const char *function, int player) {
    tw_pointer_state pointer = devices_for(function, player)->pointer;
    if (hides_changes())
        pointer.motion = pointer.wheel = tw_xy(0, 0);
    return pointer;
}

tw_pointer_state tw_pointer(void) {
    return pointer_of(__func__, 0);
}

tw_pointer_state tw_player_pointer(int player) {
    return pointer_of(__func__, player);
}

static tw_touch_state touch_of(const char *function, int player, int finger) {
    if (!tw_check_index("finger", finger, TW_MAX_TOUCHES))
        return (tw_touch_state){0};
    const tw_player_devices *devices = devices_for(function, player);
    if (devices->taken_touches >> finger & 1)
        return (tw_touch_state){0};
    tw_touch_state touch = devices->touches[finger];
    if (hides_changes())
        touch.pressed = touch.released = false;
    caused_by(player, touch.pressed || touch.released);
    return touch;
}

tw_touch_state tw_touch(int finger) {
    return touch_of(__func__, 0, finger);
}

tw_touch_state tw_player_touch(int player, int finger) {
    return touch_of(__func__, player, finger);
}

const char *tw_typed_text(void) {
    return hides_changes() ? "" : devices_for(__func__, 0)->text;
}

const char *tw_player_typed_text(int player) {
    return hides_changes() ? "" : devices_for(__func__, player)->text;
}

tw_motion_state tw_motion(int player) {
    return tw_check_player(player) ? state_for(__func__)->motion[player] : (tw_motion_state){0};
}

tw_player_state tw_player(int player) {
    return tw_check_player(player) ? state_for(__func__)->players[player] : (tw_player_state){0};
}

bool tw_is_local_player(int player) {
    if (!tw_context_for(__func__, TW_IN_HOST | TW_IN_DRAW) || !tw_check_player(player))
        return false;
    return !tw_thread_input || tw_locals_in(tw_input_seating(tw_thread_input), player) != 0;
}

int tw_player_count(void) {
    const tw_input_state *state = state_for(__func__);
    int count = 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        count += state->players[player].is_present;
    return count;
}
