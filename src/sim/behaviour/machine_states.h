// Entities' state machines as they are declared, and what their states override. A machine is an
// array of states, which ends with one that has no `apply_`.
#pragma once

#include <tickwork/game/machines.h>

TW_ID_TYPE_(tw_machine_id);
TW_DECLARE_(tw_machine_id);

/// Never NULL: an id that names no machine gives one with no states.
const tw_machine_state_desc *tw_states_of(tw_machine_id machine);

/// Never NULL either: a state that the machine lacks has no name and no hooks.
const tw_machine_state_desc *tw_state_in(tw_machine_id machine, tw_machine_state_id state);

/// Fails, naming the nearest, unless the machine has a state of this name.
bool tw_check_machine_state(tw_machine_id machine, const char *name, tw_failure *failure);

/// Fails if any machine's states contradict each other.
bool tw_check_machines(tw_failure *failure);

// ---- overrides.c -------------------------------------------------------------------------------

/// Notes the entity's `type`, or that it has none, before `machine` changes it.
void tw_note_override(tw_world *world, tw_entity entity, tw_machine_id machine,
                      const tw_type *type);

/// Undoes all that `machine` changed, last first.
void tw_undo_overrides(tw_world *world, tw_entity entity, tw_machine_id machine);
