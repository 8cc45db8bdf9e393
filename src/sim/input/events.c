// Checks and clamps the events that a host posts, so that nothing after the queue need doubt them.
#include "base/context.h"
#include "sim/input/internal.h"
#include <math.h>

static float within(float x, float low, float high) {
    return tw_clamp(x, low, high) + 0.0f; // Adding zero turns -0, which would hash apart, into 0.
}

static void clamp_numbers(tw_input_event *event) {
    float low = -TW_MAX_MAGNITUDE, high = TW_MAX_MAGNITUDE;
    if (event->kind == TW_INPUT_LEFT_STICK || event->kind == TW_INPUT_RIGHT_STICK) {
        low = -1;
        high = 1;
    } else if (event->kind == TW_INPUT_DEAD_ZONES) {
        low = 0;
        high = 0.9f;
    } else if (event->kind == TW_INPUT_VIEWPORT) {
        low = 1;
    }
    event->xy = tw_xy(within(event->xy.x, low, high), within(event->xy.y, low, high));
    event->z = within(event->z, low, high);
    event->value = within(event->value, 0, 1);
}

static bool check_control(tw_control control) {
    if (!tw_is_control(control))
        tw_mistake("input", "%d is not a tw_control", (int)control);
    return tw_is_control(control);
}

static bool check_binding(const tw_input_event *event) {
    if (!tw_check_index("slot", event->slot, TW_MAX_BINDINGS))
        return false;
    if (event->control == TW_NO_CONTROL)
        return true;
    if (!check_control(event->control))
        return false;
    bool is_pad = tw_is_pad_control(event->control);
    if (is_pad == (event->slot >= TW_BINDING_PAD))
        return true;
    tw_mistake("input", "%s cannot go in slot %d of \"%s\"; its slots start at %s",
               tw_control_name(event->control), event->slot, event->action,
               is_pad ? "TW_BINDING_PAD" : "TW_BINDING_KEY");
    return false;
}

bool tw_input_check(const tw_input_event *event, const tw_action_table *actions,
                    tw_checked_event *checked) {
    if (!event || event->kind < TW_INPUT_CONTROL || event->kind > TW_INPUT_REMOVE_PLAYER) {
        tw_mistake("input", "an event's kind is %d, which is not a tw_input_kind",
                   event ? (int)event->kind : 0);
        return false;
    }
    if (isnan(event->value) || isnan(event->xy.x) || isnan(event->xy.y) || isnan(event->z)) {
        tw_mistake("input", "an event of kind %d holds a NaN", (int)event->kind);
        return false;
    }
    *checked = (tw_checked_event){.event = *event};
    checked->event.action = checked->event.text = NULL;
    clamp_numbers(&checked->event);

    switch (event->kind) {
    case TW_INPUT_CONTROL: return check_control(event->control);
    case TW_INPUT_ACTION:
    case TW_INPUT_REBIND:
        checked->action = tw_action_named(actions, event->action);
        return checked->action >= 0 && tw_check_player(event->player) &&
               (event->kind == TW_INPUT_ACTION || check_binding(event));
    case TW_INPUT_RESET_BINDINGS:
    case TW_INPUT_REMOVE_PLAYER: return tw_check_player(event->player);
    case TW_INPUT_MAX_PLAYERS:
        if (event->player >= 1 && event->player <= TW_MAX_PLAYERS)
            return true;
        tw_mistake("input", "the most players is from 1 to %d, not %d", TW_MAX_PLAYERS,
                   event->player);
        return false;
    default: return true;
    }
}
