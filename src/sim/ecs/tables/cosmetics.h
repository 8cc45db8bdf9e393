// An entity's cosmetic components, which are kept in the optional columns of its table.
//
// They are added and dropped in place, in the row that the entity has until the system ends. They
// never join the store's pending changes, whose order decides the order of rows.
#pragma once

#include "sim/ecs/internal.h"

// These take the slot of a live entity, and a type that is optional.

/// For an entity that has none. Returns the cell, for the caller to fill.
uint8_t *tw_cosmetic_add(tw_store *store, const tw_entity_slot *slot, const tw_type *type);

/// For an entity that has one.
void tw_cosmetic_drop(tw_store *store, const tw_entity_slot *slot, const tw_type *type);

/// Notes which of the table's optional columns these new rows were given values for.
static inline void tw_cosmetics_spawn(const tw_table *table, tw_rows rows, const tw_value *values) {
    for (tw_presence *presence = table->presences; presence; presence = presence->next) {
        const tw_value *value = values;
        while (value->type && value->type->index_ != presence->type)
            value++;
        if (!value->type)
            tw_uncache_column(table, presence->type);
        else if (rows.count == 1)
            tw_presence_set(presence, rows.first);
        else
            tw_presence_set_rows(presence, rows);
    }
}

/// Ends a system: shows queries what it added and dropped.
void tw_cosmetics_commit(tw_store *store);
