// What a `tw_input` holds, for this folder alone.
#pragma once

#include "sim/input/input.h"
#include "sim/input/live.h"

struct tw_input {
    tw_action_table actions;
    int steps_per_second;
    tw_input_state state;
    bool hides_changes; ///< See `tw_input_hide_changes`.

    TW_ARRAY(tw_checked_event) queue;
    tw_live live;
    bool is_behind;         ///< The state may lag behind `live`, even with the queue empty.
    tw_input_state preview; ///< The state as the records so far will leave it.
    tw_step_input step;     ///< The latest.
    tw_step_input changes;  ///< Kept only for its memory.
};

/// The control in a slot, as the state has it.
static inline tw_control tw_input_binding(const tw_input *input, tw_slot slot) {
    tw_control control = tw_bound_control(&input->actions.bindings, slot);
    tw_rebound_find(&input->state.rebound, slot, &control);
    return control;
}
