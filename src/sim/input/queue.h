// The door: events wait here, and leave as the records of one step after another.
#pragma once

#include "sim/input/live.h"

typedef struct tw_door {
    tw_input_queue queue;
    tw_live live;
    bool is_behind;         ///< The state may lag behind `live`, even with the queue empty.
    tw_input_state preview; ///< The state as the records so far will leave it.
    tw_step_input step;
    tw_step_input changes; ///< Kept only for its memory.
} tw_door;

/// `door` must be zeroed, and `actions` must outlive it.
void tw_door_init(tw_door *door, const tw_action_table *actions, tw_viewport_state viewport);
void tw_door_free(tw_door *door);
void tw_door_post(tw_door *door, const tw_input_event *event);

/// The input for the step that follows `state`.
const tw_step_input *tw_door_next(tw_door *door, const tw_input_state *state);

/// Empties the queue, and keeps only what its events leave the devices as.
void tw_door_skip(tw_door *door);
