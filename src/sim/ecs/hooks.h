// Running components' hooks.
#pragma once

#include "sim/ecs/internal.h"

/// Runs one of `type`'s hooks, which may be NULL, unless hooks are nested too deep.
void tw_run_hook(void (*hook)(tw_world *, tw_entity), tw_world *world, tw_entity entity,
                 const tw_type *type);

/// The components that one call has added and that have an added hook. The hooks wait until all of
/// the call's values are in place. It lasts until the system ends.
typedef struct tw_hooked tw_hooked;

/// Lists `type` if it has an added hook, and is not yet listed.
void tw_note_added(tw_store *store, tw_hooked **list, const tw_type *type);

/// Skips those that an earlier hook has dropped.
void tw_run_added_hooks(tw_store *store, tw_entity entity, const tw_hooked *list);
