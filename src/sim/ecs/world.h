// A world as the rest of the engine sees it: what its modules may ask about entities, beyond what
// games can. For whole sets of entities see archetypes.h, and for the worlds' owner, store.h.
#pragma once

#include "base/context.h"
#include "sim/ecs/event_queue.h"
#include <tickwork/ecs.h>

typedef struct tw_store tw_store;
typedef struct tw_table tw_table;

/// Tables in query order, which is that of their keys and never that of their making. A table that
/// is added waits at the end until the system ends, so that no running query is upset, and so that
/// many cost one merge. All zeros is empty.
typedef struct tw_table_list {
    tw_table **items;
    uint64_t *keys; ///< The tables' own, so that a merge need not fetch the tables.
    uint32_t count;
    uint32_t waiting; ///< Those after `count`.
    uint32_t capacity;
} tw_table_list;

struct tw_world {
    tw_directory_ directory; ///< First, for the inline `tw_get`.
    tw_store *store;
    tw_context *context; ///< That of the game which owns the store.
    uint32_t index;      ///< In the store.
    bool is_open;
    bool is_closing; ///< Its entities' removing hooks are running.
    tw_entity own;   ///< Stays in it, with no parent, until it closes. May be none.
    tw_event_queues events;

    // Only for sim/ecs.
    int quiet_steps;         ///< Since it was last woken; `TW_STEPS_TO_SLEEP` while it sleeps.
    uint32_t *const *births; ///< The store's.
    tw_table_list tables;
    tw_table_list **tables_with; ///< By type index: those with a column for it. At 0, all.
    tw_table_list to_finish;     ///< Those that a step's end looks at: for containers, or a need.
    struct tw_cached *caches;
};

/// The usual reason that a world may be changed: it is open, and its game is in a step.
static inline bool tw_is_stepping(const tw_world *world) {
    return TW_LIKELY_(world && world->is_open && world->context->activity == TW_IN_STEP);
}

bool tw_check_change(const tw_world *world, const char *function);

/// Whether `function` may change this world, which may be NULL, now. If not, that is logged once.
static inline bool tw_may_change(const tw_world *world, const char *function) {
    return tw_is_stepping(world) || tw_check_change(world, function);
}

/// Memory that lasts until the running system ends.
void *tw_system_alloc(const tw_world *world, size_t size);

/// The world of the store that `entity` is alive in, or NULL. A hook may have moved it.
tw_world *tw_world_holding(const tw_store *store, tw_entity entity);

/// Whether a live entity's set of components is final, as its removing hooks have started.
bool tw_is_dying(const tw_world *world, tw_entity entity);

/// Rises with each spawn, so it orders live entities by age. Never 0. It is only for comparing, as
/// the numbers may change between systems.
static inline uint32_t tw_birth_of(const tw_world *world, tw_entity entity) {
    return (*world->births)[entity.index];
}

/// Starts to bring a live entity's birth into the processor's cache.
static inline void tw_prefetch_birth(const tw_world *world, tw_entity entity) {
    __builtin_prefetch(&(*world->births)[entity.index]);
}

/// Why `entity` is not alive in `world`, to follow "an entity that".
const char *tw_why_not_alive(const tw_world *world, tw_entity entity);

/// What to call an entity in a message: its name, or else its components.
typedef struct tw_entity_label {
    char text[128];
} tw_entity_label;
tw_entity_label tw_label_entity(const tw_world *world, tw_entity entity);

/// Whether a query would find any entity with this registry index, if its needs were met.
bool tw_world_has_any(const tw_world *world, uint32_t type);

/// Offers `stops_at` what the running system has spawned, added or moved here, which queries do not
/// yet see. Some of those may lack the component by now, or be in another world. Returns the entity
/// that it stopped at, or none.
tw_entity tw_search_newcomers(const tw_world *world, const tw_type *type,
                              bool (*stops_at)(tw_entity entity, void *user), void *user);
