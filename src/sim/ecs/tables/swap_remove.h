// Taking rows out of a table, to free them or to move them to another. Only for between systems.
//
// Each row's place is filled with the table's last. The handles are moved first, and then the same
// moves are made a column at a time, which looks at a column's size once for many rows.
#pragma once

#include "sim/ecs/internal.h"

enum {
    TW_MOST_DEPARTURES = 256,
    TW_LOOK_AHEAD = 16, ///< Rows leave in any order, so each is fetched this many before its turn.
};

typedef struct tw_departures {
    tw_table *table;
    tw_entity *entities;
    size_t last_row;
    uint32_t index; ///< The table's.
    uint32_t rows[TW_MOST_DEPARTURES];
} tw_departures;

/// Quicker than zeroing it.
static inline void tw_departures_start(tw_departures *gone, tw_table *table) {
    gone->table = table;
    gone->entities = table->entities;
    gone->index = table->index;
    gone->last_row = table->count - 1;
}

/// Takes out the `nth` row to go, from 0. The caller then sets the slot of its entity.
static inline void tw_depart(tw_departures *gone, uint32_t nth, tw_entity_slot *slots,
                             uint32_t row) {
    tw_entity filler = gone->entities[gone->last_row - nth];
    gone->entities[row] = filler;
    slots[filler.index] = tw_slot_make(filler.generation, gone->index, row);
    gone->rows[nth] = row;
}

/// Moves the components of `count` departures. The cosmetic ones, and the others that `to` has, go
/// after its last row, unless it is NULL. The caller gives it room first, and the handles and the
/// new count afterwards.
void tw_departures_finish(const tw_departures *gone, uint32_t count, tw_table *to);
