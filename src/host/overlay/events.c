// Shares the devices between the overlay and the game. While the panel is open it has every key,
// button, stick and finger, and the game hears only of the window and of pads that come and go.
#include "host/overlay/clipboard.h"
#include "host/overlay/internal.h"

static bool is_down(const tw_overlay *self, tw_control control) {
    return self->controls[control].is_down;
}

/// After a new press of `control`.
static bool is_opener(const tw_overlay *self, tw_control control) {
    if (control != TW_PAD_LEFT_STICK && control != TW_PAD_RIGHT_STICK)
        return control == TW_KEY_F2;
    const tw_overlay_control *left = &self->controls[TW_PAD_LEFT_STICK];
    const tw_overlay_control *right = &self->controls[TW_PAD_RIGHT_STICK];
    return left->is_down && right->is_down && left->device == right->device;
}

static bool is_paste(const tw_overlay *self, tw_control control) {
    bool has_command = is_down(self, TW_KEY_LEFT_CTRL) || is_down(self, TW_KEY_RIGHT_CTRL) ||
                       is_down(self, TW_KEY_LEFT_SUPER) || is_down(self, TW_KEY_RIGHT_SUPER);
    return has_command && tw_is_key(control) && tw_clipboard_is_paste_key(control);
}

static bool is_deaf(const tw_overlay *self) {
    return self->now_ns < self->deaf_until_ns;
}

static void post_to_view(tw_overlay *self, tw_input_event event) {
    if (tw_has_position(event.kind))
        event.xy = tw_vec2_scale(event.xy, 1 / self->scale);
    tw_game_post(self->ui, &event);
}

/// The view answers a press at once, so that what follows it goes to the right game, and so that a
/// browser sees the clipboard used within the click that asked for it.
static void work_view(tw_overlay *self, const tw_input_event *event) {
    if (is_deaf(self))
        return;
    post_to_view(self, *event);
    tw_overlay_step(self);
}

static bool take_press(tw_overlay *self, const tw_input_event *event) {
    tw_overlay_control *control = &self->controls[event->control];
    // After a stall, the devices say again what is down.
    if (control->is_down && control->device == event->device)
        return control->is_taken || self->is_open;
    *control = (tw_overlay_control){.is_down = true, .device = event->device};
    bool toggles = is_opener(self, event->control);
    control->is_taken = toggles || self->is_open;
    if (toggles && !is_deaf(self))
        tw_overlay_toggle(self);
    else if (self->is_open && is_paste(self, event->control))
        tw_clipboard_ask();
    else if (self->is_open)
        work_view(self, event);
    return control->is_taken;
}

static bool take_release(tw_overlay *self, const tw_input_event *event) {
    tw_overlay_control *control = &self->controls[event->control];
    if (control->device == event->device)
        *control = (tw_overlay_control){0};
    if (!self->is_open)
        return false;
    work_view(self, event);
    return true;
}

static void forget_pad(tw_overlay *self, uint64_t device) {
    for (int control = TW_PAD_SOUTH; control < TW_CONTROL_LIMIT; control++)
        if (self->controls[control].device == device)
            self->controls[control] = (tw_overlay_control){0};
}

bool tw_overlay_take_event(void *user, const tw_input_event *event) {
    tw_overlay *self = user;
    if (event->kind == TW_INPUT_CONTROL && tw_is_control(event->control))
        return event->value >= 0.5f ? take_press(self, event) : take_release(self, event);
    self->has_pad |= event->kind == TW_INPUT_PAD_ADDED;
    if (event->kind == TW_INPUT_PAD_REMOVED)
        forget_pad(self, event->device);
    if (!self->is_open)
        return false;

    switch (event->kind) {
    case TW_INPUT_FINGER_DOWN:
    case TW_INPUT_FINGER_UP: work_view(self, event); return true;
    case TW_INPUT_FINGER_MOVE:
    case TW_INPUT_POINTER:
    case TW_INPUT_WHEEL:
    case TW_INPUT_TEXT:
    case TW_INPUT_LEFT_STICK: post_to_view(self, *event); return true;
    case TW_INPUT_RIGHT_STICK:
    case TW_INPUT_ACTION: return true;
    case TW_INPUT_FOCUS:
    case TW_INPUT_RELEASE_KEYS:
    case TW_INPUT_PAD_REMOVED: post_to_view(self, *event); return false;
    default: return false;
    }
}
