// What a `tw_input` holds, for this folder alone.
#pragma once

#include "sim/input/input.h"
#include "sim/input/queue.h"

struct tw_input {
    tw_action_table actions;
    int steps_per_second;
    tw_input_queue queue;
    tw_input_state state;
    bool hides_changes; ///< See `tw_input_hide_changes`.
};
