// A table holds the entities of one world that have one set of components, a column for each.
//
// Cosmetic components do not count towards that set. Each is an optional column, which has a cell
// for every row and a `tw_presence` that says which rows have a value. So adding or dropping one
// moves no entity, and the order that rules see cannot depend on them.
//
// Tables are made on demand, and reclaimed when many stand empty. Neither an empty table nor an
// optional column with no value is any part of the state.
#pragma once

#include "sim/ecs/store.h"
#include "sim/ecs/tables/presence.h"

enum {
    TW_MAX_TABLES = 1 << TW_TABLE_BITS_,
    TW_MAX_ROWS = 1 << TW_ROW_BITS_,
};

typedef struct tw_column {
    uint32_t type; ///< Its index in the registry.
    uint32_t size;
    tw_presence *presence; ///< NULL unless the column is optional.
    bool has_warned;       ///< Of a need that is not met.
} tw_column;

struct tw_table {
    // What a query reads comes first.
    tw_column_ *const *directory; ///< The store's, which holds the addresses of its columns.
    uint32_t index;               ///< In the store. It depends on when the table was made.
    uint32_t visible_count;       ///< The rows that queries see: those from before this system.
    tw_entity *entities;
    tw_world *world;
    tw_presence *presences; ///< Those of all its optional columns.
    bool may_lack_a_need;   ///< A column needs a component that is missing, or is optional.

    bool is_written, may_hold_blocks; ///< Of some column; see `tw_note_write`.

    bool has_added_hook, has_removing_hook, has_containers;
    bool needs_set_up;   ///< A new row needs a hook run, containers copied or a parent linked.
    bool spawns_plainly; ///< A new row needs its values and nothing else.
    bool has_cosmetic_changes; ///< It is in the store's `cosmetic_changes`.
    bool is_wanted;            ///< It was looked up since tables were last reclaimed.
    bool is_reclaimed;         ///< It is about to leave every list.
    uint32_t count, capacity;
    uint64_t key;       ///< The sum of its components' ids, but for the cosmetic ones.
    tw_column *columns; ///< Sorted by name. A cosmetic component may join them at any time.
    uint32_t column_count;
    uint64_t made_in; ///< See `tw_store.system_number`.

    // A full table cannot grow while a system holds pointers into it. Further spawns go to an
    // overflow table: a larger one of the same shape, whose rows before `first_row` are left blank.
    // When the system ends, the older rows move there, so no entity's row changes. A table and its
    // overflow tables are its parts.
    tw_table *newest; ///< Its last part, which is itself between systems.
    tw_table *older;  ///< Of an overflow table: the part before it.
    uint32_t first_row;
};

// ---- Its entries in the directory --------------------------------------------------------------
//
// The inline `tw_get` reaches a cached column with no call. So a column may be cached only while it
// is marked as written and has a value for every row of its table. It is uncached as soon as either
// stops being true, and cached again by the next `tw_get`.

static inline tw_column_ *tw_table_entry(const tw_table *table, uint32_t type) {
    return &table->directory[type][table->index];
}

static inline void tw_cache_column(const tw_table *table, uint32_t type) {
    assert(table->newest == table);
    tw_table_entry(table, type)->cached_for = table->world->directory.number;
}

static inline void tw_uncache_column(const tw_table *table, uint32_t type) {
    tw_table_entry(table, type)->cached_for = 0;
}

void tw_uncache_columns(const tw_table *table);

/// Marks a column that may be written: for physics, until it forgets; and for the step's end, until
/// that finds no containers in it. This only saves work, so it may say too much.
static inline void tw_note_write(tw_table *table, uint32_t type) {
    tw_column_ *entry = tw_table_entry(table, type);
    entry->is_written = entry->may_hold_blocks = true;
    table->is_written = table->may_hold_blocks = true;
    if (table->world->quiet_steps != 0)
        tw_wake_world(table->world);
}

void tw_note_all_written(tw_table *table);

// ---- Reading -----------------------------------------------------------------------------------

/// The cells of the table's column for this registry index, or NULL if it has none.
static inline uint8_t *tw_table_data(const tw_table *table, uint32_t type) {
    return tw_table_entry(table, type)->cells;
}

static inline uint8_t *tw_table_cell(const tw_table *table, tw_column column, uint32_t row) {
    assert(tw_table_data(table, column.type) && row < table->capacity);
    return tw_table_data(table, column.type) + (size_t)row * column.size;
}

/// The same for a type that the table has a column for.
static inline uint8_t *tw_table_cell_of(const tw_table *table, const tw_type *type, uint32_t row) {
    assert(tw_table_data(table, type->index_) && row < table->capacity);
    return tw_table_data(table, type->index_) + (size_t)row * type->size;
}

/// The row's component in this column, or NULL if its entity has none.
static inline uint8_t *tw_table_value(const tw_table *table, tw_column column, uint32_t row) {
    bool has_one = !column.presence || tw_is_present(column.presence, row);
    return has_one ? tw_table_cell(table, column, row) : NULL;
}

/// Moves `rows` on to the next stretch that has values in this column; false if there is none.
///
///     for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);)
static inline bool tw_table_next_rows(const tw_table *table, tw_column column, tw_rows *rows) {
    uint32_t first = rows->first + rows->count;
    *rows = column.presence ? tw_presence_next_rows(column.presence, first, table->count)
                            : (tw_rows){first, table->count - first};
    return rows->count > 0;
}

/// NULL unless the table has an optional column for this registry index.
static inline tw_presence *tw_table_presence(const tw_table *table, uint32_t type) {
    tw_presence *presence = table->presences;
    while (presence && presence->type != type)
        presence = presence->next;
    return presence;
}

/// The part that holds a row.
static inline tw_table *tw_table_part(const tw_table *table, uint32_t row) {
    tw_table *part = table->newest;
    assert(row < part->count);
    while (row < part->first_row)
        part = part->older;
    return part;
}

// ---- Changing ----------------------------------------------------------------------------------

/// An empty table with these registry indices, which are sorted by name and not optional. To get
/// one that can be found again, see `tw_table_for`.
tw_table *tw_table_create(tw_world *world, const uint32_t *types, uint32_t count);

/// It must be in no list.
void tw_table_destroy(tw_table *table);

/// The presence of the optional column for this registry index. It is made if there is none, which
/// moves no other column.
tw_presence *tw_table_add_optional(tw_table *table, uint32_t type);

/// Gives `newest` room for `row_count` more, and lists the table to be settled.
void tw_table_prepare_spawn(tw_table *table, uint32_t row_count);

// These move columns, so they are only for between systems.

void tw_table_reserve(tw_table *table, size_t row_count);

/// Whether most of its room is unused.
bool tw_table_is_sparse(const tw_table *table);

/// Gives back the room that it is unlikely to need.
void tw_table_trim(tw_table *table);

/// Merges the overflow tables into it, and shows every row to queries.
void tw_table_settle(tw_table *table);

/// Sets the number of rows, and shows queries those and their optional columns as they are.
void tw_table_show(tw_table *table, uint32_t count);

/// Leaves it with no rows.
void tw_table_empty(tw_table *table);

/// Empties `from`. Its handles, its cosmetic components and the others that `to` has too go after
/// the last row of `to`. The caller sets the slots, the other columns and the new count.
void tw_table_move_all(tw_table *from, tw_table *to);
