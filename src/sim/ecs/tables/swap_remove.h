// Taking rows out of a table, to free them or to move them to another. Only for between systems.
//
// Each row's place is filled with the table's last. The handles are moved first, and then the same
// moves are made a column at a time, which looks at a column's size once for many rows.
#pragma once

#include "sim/ecs/internal.h"

enum {
    TW_MOST_REMOVED_ROWS = 256,
    TW_LOOK_AHEAD = 16, ///< Rows leave in any order, so each is fetched this many before its turn.
};

typedef struct tw_removed_rows {
    tw_table *table;
    tw_entity *entities;
    size_t last_row;
    uint32_t index; ///< Of the table.
    uint32_t rows[TW_MOST_REMOVED_ROWS];
} tw_removed_rows;

/// Leaves `rows` unset, which is quicker than an initialiser.
static inline void tw_swap_remove_start(tw_removed_rows *gone, tw_table *table) {
    assert(table->newest == table && table->count > 0);
    gone->table = table;
    gone->entities = table->entities;
    gone->index = table->index;
    gone->last_row = table->count - 1;
}

/// Takes out the `nth` row to go, from 0. The caller then sets the slot of its entity.
static inline void tw_swap_remove(tw_removed_rows *gone, uint32_t nth, tw_entity_slot *slots,
                                  uint32_t row) {
    assert(nth < TW_MOST_REMOVED_ROWS && (size_t)row + nth <= gone->last_row);
    tw_entity filler = gone->entities[gone->last_row - nth];
    gone->entities[row] = filler;
    slots[filler.index] = tw_slot_make(filler.generation, gone->index, row);
    gone->rows[nth] = row;
}

/// Moves the components of `count` removed rows. The cosmetic ones, and the others that `to` has,
/// go after its last row, unless it is NULL. The caller gives it room first, and the handles and
/// the new count afterwards.
void tw_swap_remove_finish(const tw_removed_rows *gone, uint32_t count, tw_table *to);
