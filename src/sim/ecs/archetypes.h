// A world's entities in bulk, for code that cannot name its components in a query: the inspector,
// dumps and checks, and physics, which looks only at what has been written since its last step.
//
// An archetype is the entities of a world that have one set of components, not counting cosmetic
// ones. All of this sees what queries see, in their order, and marks nothing as written.
#pragma once

#include "sim/ecs/world.h"
#include "sim/reflect/registry.h"
#include <assert.h>

/// It lasts until the running system ends.
typedef struct tw_archetype {
    const tw_world *world;
    const tw_entity *entities;
    uint32_t count;      ///< Never 0.
    uint32_t type_count; ///< Includes the cosmetic types, which each entity may have or lack.
    uint64_t key;        ///< Depends only on the names of the components that are not cosmetic.
    const tw_table *table_;
    uint32_t first_row_, next_;
} tw_archetype;

/// Moves on to the world's next archetype; false if there is none.
///
///     for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
bool tw_next_archetype(tw_archetype *each);

/// A live entity's archetype, cut down to that entity. Only for between systems.
tw_archetype tw_archetype_of(const tw_world *world, tw_entity entity);

/// Its types are in the order of their names.
const tw_registered *tw_archetype_type(const tw_archetype *archetype, uint32_t nth_type);

/// Whether each entity may have or lack this type. That is so of all cosmetic components but
/// `tw_last_transform`.
bool tw_archetype_is_optional(const tw_archetype *archetype, uint32_t nth_type);

/// The component of `entities[row]`, or NULL if that entity lacks it.
void *tw_archetype_value(const tw_archetype *archetype, uint32_t nth_type, uint32_t row);

/// The `count` components of a type that is not cosmetic, or NULL if the archetype lacks it.
#define tw_archetype_values(archetype, T) ((const T *)tw_archetype_array(archetype, TW_TYPE(T)))
const void *tw_archetype_array(const tw_archetype *archetype, const tw_type *type);

/// Offers `stops_at` all of the world's components and then its events, an array at a time. Returns
/// whether it stopped.
bool tw_search_values(const tw_world *world,
                      bool (*stops_at)(const tw_type *type, const void *values, uint32_t count,
                                       void *user),
                      void *user);

// ---- Tracking writes ---------------------------------------------------------------------------
//
// There is one set of marks, and it is physics'. They are no part of the state and may say too
// much, so they must only ever save work.

/// Whether any of these components may have been written, or any entity have joined the archetype,
/// since `tw_forget_writes_in`. False if it lacks the type.
bool tw_archetype_was_written(const tw_archetype *archetype, const tw_type *type);

void tw_forget_writes_in(const tw_world *world);

/// As `tw_get`, but leaves no mark, and checks nothing. The entity must have had the component
/// since before the running system, which must have added nothing to it and dropped nothing. The
/// type must be neither a tag nor cosmetic, and hold no containers.
#define tw_get_unmarked(world, entity, T) \
    ((T *)tw_get_unmarked_(world, entity, TW_TYPE(T), sizeof(T)))

static inline void *tw_get_unmarked_(const tw_world *world, tw_entity entity, const tw_type *type,
                                     size_t size) {
    const tw_slot_ slot = world->directory.slots->items[entity.index];
    uint8_t *cells = world->directory.columns[type->index_][slot.table].cells;
    assert(cells && slot.generation == entity.generation);
    return cells + (size_t)slot.row * size;
}
