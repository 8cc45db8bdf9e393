// What a store keeps around its tables: how they are found and listed, and where their memory comes
// from. None of it is state: which empty tables a store has made or reclaimed changes no result.
#pragma once

#include "base/map.h"
#include "sim/ecs/history.h"
#include "sim/ecs/tables/table.h"

// ---- Sets of components: composition.c ---------------------------------------------------------

/// Indices in the registry.
typedef TW_ARRAY(uint32_t) tw_type_indices;

/// Whether a component is kept in an optional column; see `tw_table`. A transform's history is not,
/// as every entity with a transform has it.
static inline bool tw_is_optional(const tw_type *type) {
    return type->is_cosmetic && type->index_ != tw_type_tw_last_transform.index_;
}

/// What these components add to the key of a table.
uint64_t tw_key_of(const tw_store *store, const uint32_t *types, uint32_t count);

bool tw_is_named_before(const tw_store *store, uint32_t a, uint32_t b);

/// Puts `type` in a list that is sorted by name, unless it is there. It is quickest at the end.
void tw_insert_by_name(const tw_store *store, tw_type_indices *list, uint32_t type);

/// Fills `list` with the components that the entity in a used slot has through its handle, by name.
void tw_list_components(const tw_store *store, uint32_t slot, tw_type_indices *list);

// ---- Finding and reclaiming tables: catalog.c --------------------------------------------------

/// All zeros is empty.
typedef struct tw_catalog {
    tw_map index_by_key; ///< For the tables of all worlds.
    uint32_t table_count;
    uint32_t filled_count;   ///< Tables that had entities at the last review.
    uint32_t made_count;     ///< Tables made since the last review.
    uint32_t made_in_system; ///< Since the running system began, or last had tables reclaimed.
    uint32_t idle_steps;     ///< Since the last review.
    uint64_t added_rows;     ///< The room that tables have gained since trimming was last weighed.
} tw_catalog;

/// The index of the world's table with this key, or `TW_MISSING`.
uint32_t tw_catalog_index(const tw_world *world, uint64_t key);

/// The world's table for these registry indices, which may repeat. It has an optional column for
/// each cosmetic one. This may reclaim any table that the running system made, if no entity is in
/// it or bound for it.
tw_table *tw_table_for(tw_world *world, const uint32_t *types, uint32_t count);

/// The same for the components of `table`, which may be of another world. `toggled`, unless it is
/// 0, is left out if `table` has it, and otherwise added. It must not be optional.
tw_table *tw_table_like(tw_world *world, const tw_table *table, uint32_t toggled);

/// Each may reclaim any empty table, and the first may move columns.
void tw_catalog_end_system(tw_store *store);
void tw_catalog_end_step(tw_store *store);

// ---- A world's lists of tables: table_list.c ---------------------------------------------------

/// Also notes the list in the store, which has the system's end call `tw_table_list_settle`.
void tw_table_list_add(tw_table_list *list, tw_table *table);

/// Puts the waiting tables in their places.
void tw_table_list_settle(tw_table_list *list);

/// Takes out the tables that have `is_reclaimed`, and returns whether there were any.
bool tw_table_list_prune(tw_table_list *list);

void tw_table_list_free(tw_table_list *list);

// ---- The addresses of columns: directory.c -----------------------------------------------------

typedef struct tw_directory {
    tw_column_ **by_type; ///< Each is a list by table index.
    tw_column_ *none;     ///< The list of each type that has had no column.
    uint32_t size;        ///< How many tables each list has room for.
    TW_ARRAY(uint32_t) free_indices;
} tw_directory;

void tw_directory_create(tw_store *store);
void tw_directory_destroy(tw_store *store);

/// An index that no table or overflow table has. Every list has room for it.
uint32_t tw_directory_take_index(tw_store *store);

/// Forgets the columns of a table or overflow table, and gives its index back.
void tw_directory_remove(const tw_table *part);

/// Says where a column is, and leaves it uncached.
void tw_directory_set(const tw_table *part, uint32_t type, uint8_t *cells);

// ---- The memory of reclaimed tables: pool.c ----------------------------------------------------

typedef TW_ARRAY(void *) tw_free_list;

/// All zeros is empty.
typedef struct tw_pool {
    TW_ARRAY(tw_free_list) lists; ///< One for each size.
    tw_map list_by_size;
} tw_pool;

/// Not zeroed. It is ordinary memory, which `tw_realloc` and `tw_free` take too.
void *tw_pool_take(tw_pool *pool, size_t size);

/// Takes over memory of at least this size.
void tw_pool_give(tw_pool *pool, void *memory, size_t size);

/// Leaves it empty.
void tw_pool_free(tw_pool *pool);

// ---- Columns that have moved: old_columns.c ----------------------------------------------------

enum {
    TW_STEPS_WATCHED = 60
};

typedef TW_ARRAY(struct tw_old_column) tw_old_columns;

/// As `tw_realloc` and `tw_free`, for the cells of a column that is not a tag's.
void tw_column_resize(const tw_table *table, tw_column column, uint32_t rows);
void tw_column_free(const tw_table *part, tw_column column);

/// For the end of each step.
void tw_old_columns_check(tw_old_columns *old);

void tw_old_columns_free(tw_old_columns *old);
