// Marking presses as taken by the interface, together with the actions or controls that they are
// bound to.
#include "sim/input/internal.h"

tw_button_state tw_input_action(const tw_input *input, int player, const char *action) {
    int index = tw_action_named(&input->actions, action);
    return index < 0 ? (tw_button_state){0}
                     : tw_input_state_button(&input->state, player, input->actions.ids[index]);
}

static bool is_free_press(const tw_button_state *button) {
    return (button->flags & (TW_BUTTON_PRESSED | TW_BUTTON_TAKEN)) == TW_BUTTON_PRESSED;
}

static bool is_bound(const tw_input *input, const tw_button_state *control,
                     const tw_button_state *action) {
    int index = tw_action_index(&input->actions, action->id);
    if (index < 0 || control->id >= TW_CONTROL_LIMIT ||
        control->player != tw_holder_of(&input->state, action->player, control->id))
        return false;
    for (int slot = 0; slot < TW_MAX_BINDINGS; slot++)
        if (tw_input_binding(input, (tw_slot){action->player, index, slot}) == control->id)
            return true;
    return false;
}

static tw_button_state *take(tw_input_state *state, int player, uint64_t id) {
    int i = tw_find_button(state->buttons, state->button_count, player, id);
    if (i == state->button_count || !is_free_press(&state->buttons[i]))
        return NULL;
    state->buttons[i].flags |= TW_BUTTON_TAKEN;
    return &state->buttons[i];
}

void tw_input_take_control(tw_input *input, int player, tw_control control) {
    const tw_button_state *taken =
        take(&input->state, tw_holder_of(&input->state, player, control), control);
    for (int i = 0; taken && i < input->state.button_count; i++) {
        tw_button_state *action = &input->state.buttons[i];
        if (is_free_press(action) && is_bound(input, taken, action))
            action->flags |= TW_BUTTON_TAKEN;
    }
}

void tw_input_take_action(tw_input *input, int player, const char *action) {
    const tw_button_state *taken =
        take(&input->state, player, tw_input_action(input, player, action).id);
    for (int i = 0; taken && i < input->state.button_count; i++) {
        const tw_button_state *control = &input->state.buttons[i];
        if (is_bound(input, control, taken))
            tw_input_take_control(input, control->player, (tw_control)control->id);
    }
}

bool tw_input_is_active(const tw_input *input) {
    const tw_input_state *state = &input->state;
    bool is_active = state->button_count > 0;
    for (int player = 0; player < (state->is_online ? TW_MAX_PLAYERS : 1); player++) {
        const tw_player_devices *devices = tw_devices_of(state, player);
        is_active |=
            devices->text[0] || devices->pointer.wheel.x != 0 || devices->pointer.wheel.y != 0;
        for (int i = 0; i < TW_MAX_TOUCHES; i++)
            is_active |= devices->touches[i].held || devices->touches[i].released;
    }
    return is_active;
}

void tw_input_hide_changes(tw_input *input, bool hides) {
    input->hides_changes = hides;
}
