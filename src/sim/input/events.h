// Events that have been checked and wait for a step.
#pragma once

#include "base/memory.h"
#include "sim/input/actions.h"

/// Every field that its kind reads is in range, and its strings are gone.
typedef struct tw_checked_event {
    tw_input_event event;
    int action;         ///< The index of `event.action`.
    uint32_t character; ///< Text waits as an event for each character.
} tw_checked_event;

/// All zeros is empty.
typedef struct tw_pending_events {
    TW_ARRAY(tw_checked_event) events;
} tw_pending_events;

/// Logs a mistake and returns false if `event` makes no sense.
bool tw_input_check(const tw_input_event *event, const tw_action_table *actions,
                    tw_checked_event *checked);

/// Movements merge while nothing else comes between them.
void tw_pending_events_push(tw_pending_events *pending, const tw_checked_event *checked);

/// Drops the oldest `count`.
void tw_pending_events_drop(tw_pending_events *pending, uint32_t count);
