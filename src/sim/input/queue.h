// The input queue: events wait here, and leave as the records of one step after another. A step
// takes as many as it can tell apart, so a press and a release between two steps are both seen.
#pragma once

#include "sim/input/live.h"

typedef struct tw_input_queue {
    tw_pending_events pending;
    tw_live live;
    bool is_behind;         ///< The state may lag behind `live`, even with the queue empty.
    tw_input_state preview; ///< The state as the records so far will leave it.
    tw_step_input step;
    tw_step_input changes; ///< Kept only for its memory.
} tw_input_queue;

/// `queue` must be zeroed, and `actions` must outlive it.
void tw_input_queue_init(tw_input_queue *queue, const tw_action_table *actions,
                         tw_viewport_state viewport);
void tw_input_queue_free(tw_input_queue *queue);
void tw_input_queue_post(tw_input_queue *queue, const tw_input_event *event);

/// The input for the step that follows `state`.
const tw_step_input *tw_input_queue_next(tw_input_queue *queue, const tw_input_state *state);

/// Empties the queue, and keeps only what its events leave the devices as.
void tw_input_queue_skip(tw_input_queue *queue);
