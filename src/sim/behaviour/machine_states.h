// Declared machines. Each is an array of states that ends with one that has no `lend_`.
#pragma once

#include "sim/behaviour/loans.h"
#include <tickwork/game/machines.h>

/// Never NULL: an id that names no machine gives one with no states.
const tw_machine_state_desc *tw_states_of(tw_machine_id machine);

/// Never NULL either: a state that the machine lacks has no name and no hooks.
const tw_machine_state_desc *tw_state_in(tw_machine_id machine, tw_machine_state_id state);

/// Fails, naming the nearest, unless the machine has a state of this name.
bool tw_check_machine_state(tw_machine_id machine, const char *name, tw_failure *failure);

/// Fails if any machine's states contradict each other.
bool tw_check_machines(tw_failure *failure);
