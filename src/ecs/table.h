// A table holds the entities of one world that have one set of components, a column for each.
//
// Tables are a cache of room: they are made on demand and kept, and an empty one is no part of the
// state. Their order comes from their components' names, never from when they were made.
#pragma once

#include <tickwork/ecs.h>

typedef struct tw_column {
    uint32_t type; ///< Its index in the registry.
    uint32_t size;
} tw_column;

typedef struct tw_table {
    tw_world *world;
    uint16_t index;     ///< In the store. This one does depend on when it was made.
    uint64_t key;       ///< The sum of its components' ids.
    uint64_t rules_key; ///< The same without the cosmetic ones.
    tw_column *columns; ///< Sorted by name.
    uint32_t column_count;
    bool has_added_hook, has_removing_hook;
    bool spawns_plainly; ///< A new row needs its values and nothing else.
    bool lacks_a_need, has_warned;
    /// The `tw_type_bit` of each column that may have been written since physics last cleared this.
    /// It only saves work, so it may say too much, and is no part of the state.
    uint64_t written;
    uint64_t may_hold_blocks; ///< The same, since a column was last found to have no containers.
    uint64_t container_bits;  ///< The columns whose types have containers.

    tw_entity *entities;
    uint32_t count, capacity;
    uint32_t visible_count; ///< The rows that queries see: those from before the running system.

    // A full table cannot grow while a system holds pointers into it. Further spawns go to an
    // annex: a larger table of the same shape, whose rows before `first_row` are left blank. When
    // the system ends, the older rows move there, so no entity's row changes.
    struct tw_table *newest; ///< This table, or its last annex.
    struct tw_table *older;  ///< Of an annex.
    uint32_t first_row;

    uint8_t *data[]; ///< By type index: the column, or NULL.
} tw_table;

static inline uint64_t tw_type_bit(uint32_t type) {
    return (uint64_t)1 << type % 64;
}

static inline void tw_note_writes(tw_table *table, uint64_t bits) {
    table->written |= bits;
    table->may_hold_blocks |= bits;
}

/// The cells of the table's column for this registry index, or NULL if it has none.
static inline uint8_t *tw_table_data(const tw_table *table, uint32_t type) {
    return table->data[type];
}

static inline bool tw_table_was_written(const tw_table *table, uint32_t type) {
    return table->written & tw_type_bit(type);
}

static inline uint8_t *tw_table_cell(const tw_table *table, tw_column column, uint32_t row) {
    return table->data[column.type] + (size_t)row * column.size;
}

/// The row's component in this column, or NULL if its entity has none.
static inline uint8_t *tw_table_value(const tw_table *table, tw_column column, uint32_t row) {
    return tw_table_cell(table, column, row);
}

/// The world's table for these registry indices, which may repeat.
tw_table *tw_table_for(tw_world *world, const uint32_t *types, uint32_t count);

/// The table that has `type` if this one lacks it, and the other way round.
tw_table *tw_table_toggled(const tw_table *table, uint32_t type);

/// A component that `type` needs and the table lacks, or NULL.
const tw_type *tw_table_lacks(const tw_table *table, uint32_t type);

/// Clears `written`.
void tw_table_forget_writes(tw_table *table);

/// The table or annex that holds a row.
static inline tw_table *tw_table_part(const tw_table *table, uint32_t row) {
    tw_table *part = table->newest;
    while (row < part->first_row)
        part = part->older;
    return part;
}

/// Gives `newest` room for `row_count` more, and lists the table to be settled.
void tw_table_expect(tw_table *table, uint32_t row_count);

// These move columns, so they are only for between systems.

void tw_table_reserve(tw_table *table, size_t row_count);

/// Takes in the annexes, and shows every row to queries.
void tw_table_settle(tw_table *table);

/// Empties `from`. Its handles, and the components that `to` has too, go after the last row of
/// `to`. The caller sets the slots, the other columns and the new count.
void tw_table_hand_over(tw_table *from, tw_table *to);

void tw_table_destroy(tw_table *table);
