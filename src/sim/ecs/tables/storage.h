// Finding the table for a set of components, and reclaiming the tables and room that stand empty.
//
// Which empty tables a store has made or reclaimed changes no result, so none of this is state.
#pragma once

#include "base/map.h"
#include "sim/ecs/tables/table.h"
#include "sim/ecs/world.h"

struct tw_store;

/// All zeros is empty.
typedef struct tw_catalog {
    tw_map index_by_key;     ///< Of all worlds.
    uint32_t table_count;    ///< How many there are.
    uint32_t filled_count;   ///< How many had entities at the last review.
    uint32_t made_count;     ///< How many were made since then.
    uint32_t made_in_system; ///< The same, since the running system began or lost its own.
    uint32_t idle_steps;     ///< Since the last review.
    uint64_t added_rows;     ///< The room that tables have gained since it was last looked over.
} tw_catalog;

/// The world's table with this key, or NULL.
tw_table *tw_catalog_find(const tw_world *world, uint64_t key);

/// The world's table for these registry indices, which may repeat. It has an optional column for
/// each cosmetic one. This may reclaim any table that the running system made, if no entity is in
/// it or bound for it.
tw_table *tw_table_for(tw_world *world, const uint32_t *types, uint32_t count);

/// The same for the table that has `type` if this one lacks it, and the other way round. The type
/// must not be optional.
tw_table *tw_table_toggled(const tw_table *table, uint32_t type);

/// The same for this table's like in another world.
tw_table *tw_table_in(tw_world *world, const tw_table *table);

/// Each may reclaim any empty table, and the first may move columns.
void tw_catalog_end_system(struct tw_store *store);
void tw_catalog_end_step(struct tw_store *store);
