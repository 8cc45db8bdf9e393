// Checking and clamping the events that a host posts, and merging movements while they wait.
#include "sim/input/events.h"
#include "base/context.h"
#include <math.h>
#include <string.h>

enum {
    MERGE_REACH = 48
}; ///< Enough for every finger, and both sensors of every pad.

/// Far past any screen or sensor, yet so small that sums of them stay finite.
#define MAX_MAGNITUDE 1e6f

static float within(float x, float low, float high) {
    return tw_clamp(x, low, high) + 0.0f; // Adding zero turns -0, which would hash apart, into 0.
}

static void clamp_numbers(tw_input_event *event) {
    float low = -MAX_MAGNITUDE, high = MAX_MAGNITUDE;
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
    if (!tw_check_slot(event->slot))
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

static bool check_player_count(int count) {
    if (count >= 1 && count <= TW_MAX_PLAYERS)
        return true;
    tw_mistake("input", "the most players is from 1 to %d, not %d", TW_MAX_PLAYERS, count);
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
    case TW_INPUT_MAX_PLAYERS: return check_player_count(event->player);
    default: return true;
    }
}

/// Sticks are left out: a flick there and back is a press.
static bool is_movement(tw_input_kind kind) {
    return kind == TW_INPUT_POINTER || kind == TW_INPUT_WHEEL || kind == TW_INPUT_FINGER_MOVE ||
           kind == TW_INPUT_ACCELERATION || kind == TW_INPUT_SPIN;
}

static bool merge(tw_pending_events *pending, const tw_input_event *event) {
    for (uint32_t back = 1; back <= pending->events.count && back <= MERGE_REACH; back++) {
        tw_input_event *earlier = &pending->events.items[pending->events.count - back].event;
        if (!is_movement(earlier->kind))
            return false;
        bool has_device = event->kind != TW_INPUT_POINTER && event->kind != TW_INPUT_WHEEL;
        if (earlier->kind != event->kind || (has_device && earlier->device != event->device))
            continue;
        if (event->kind == TW_INPUT_WHEEL)
            earlier->xy = tw_vec2_add(earlier->xy, event->xy);
        else
            *earlier = *event;
        return true;
    }
    return false;
}

void tw_pending_events_push(tw_pending_events *pending, const tw_checked_event *checked) {
    if (!is_movement(checked->event.kind) || !merge(pending, &checked->event))
        *TW_PUSH(pending->events) = *checked;
}

void tw_pending_events_drop(tw_pending_events *pending, uint32_t count) {
    pending->events.count -= count;
    if (count > 0)
        memmove(pending->events.items, pending->events.items + count,
                pending->events.count * sizeof *pending->events.items);
}
