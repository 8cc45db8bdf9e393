// Components that a machine's state adds or removes, and what they replaced.
#pragma once

#include <tickwork/ecs.h>

typedef struct tw_machine_id {
    uint64_t hash;
} tw_machine_id;
TW_DECLARE_(tw_machine_id);

/// Notes the entity's `type`, or that it has none, before `machine` changes it.
void tw_note_loan(tw_world *world, tw_entity entity, tw_machine_id machine, const tw_type *type);

/// Undoes all that `machine` changed, last first.
void tw_return_loans(tw_world *world, tw_entity entity, tw_machine_id machine);
