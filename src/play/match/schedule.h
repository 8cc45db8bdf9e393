// The input of the steps that the confirmed game has yet to run. The host adds each machine's
// records as they come, and tells everyone; then it *closes* the steps one by one, after which they
// are final.
#pragma once

#include "sim/input/state.h"

typedef struct tw_planned_step {
    tw_step_input input;
    uint32_t hash;  ///< Of the host's game after it, once it is closed.
    uint64_t guess; ///< The `tw_input_digest` with which the predicted game ran it.
    size_t size;    ///< See `tw_schedule_weigh`.
} tw_planned_step;

/// All zeros is empty, at step 0.
typedef struct tw_schedule {
    uint64_t confirmed; ///< The last step that the confirmed game has run.
    uint64_t closed;
    uint64_t last; ///< No step after it has any input.
    tw_planned_step *ring;
    uint32_t capacity;
    size_t size; ///< The sum of its steps'.
} tw_schedule;

void tw_schedule_free(tw_schedule *schedule);

/// Forgets all input, and starts again with `step` closed and confirmed.
void tw_schedule_restart(tw_schedule *schedule, uint64_t step);

/// A step after the confirmed one. It lasts until a later step is first asked for.
tw_planned_step *tw_schedule_at(tw_schedule *schedule, uint64_t step);

/// Closes the next step: puts its records in player order, after those of `first`.
tw_planned_step *tw_schedule_close(tw_schedule *schedule, const tw_step_input *first);

/// Counts the bytes of a step's input anew, and returns those of all steps that have been counted.
size_t tw_schedule_weigh(tw_schedule *schedule, uint64_t step);

/// The next step has been run, and is forgotten.
void tw_schedule_confirm(tw_schedule *schedule);

void tw_append_records(tw_step_input *to, const tw_step_input *from);

/// Keeps the order of each player's own.
void tw_sort_records(tw_step_input *input);

/// Equal for inputs that a step cannot tell apart. Measurements of text are left out.
uint64_t tw_input_digest(const tw_step_input *input);
