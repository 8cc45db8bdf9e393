// Records are never made from events directly. They are the difference between the devices and the
// state, so a lost key-up, a rebinding and a rewind all need no case of their own.
#pragma once

#include "sim/input/live.h"

/// Appends the records that would bring `state` into line with `live`.
void tw_list_input_changes(const tw_live *live, const tw_input_state *state, tw_step_input *list);
