// Changes to bindings that keep a control from meaning two things: the slot that had it gives it
// up. The rules are in docs/input.md.
#pragma once

#include "sim/input/actions.h"
#include "sim/input/rebound.h"

void tw_bindings_assign(tw_bindings *bindings, const tw_action_table *actions, tw_slot slot,
                        tw_control control);

/// Gives a player the described bindings, and takes back those keys that others have since taken.
void tw_bindings_reset(tw_bindings *bindings, const tw_action_table *actions, int player);

/// The described bindings with all of `chosen`. Only slots that are not among those give way.
void tw_bindings_restore(tw_bindings *bindings, const tw_action_table *actions,
                         const tw_rebound *chosen);
