// The directory holds the address of every column in the store, by type and then by table. A type
// gets its list with its first column, so a table costs little however many types there are.
//
// It also lets `tw_get` reach a column with no call, once the column has been lent to its world. A
// lent column is noted as written and has a value for every row of its table. It is recalled as
// soon as either stops being true, and lent again by the next `tw_get`.
#pragma once

#include "sim/ecs/internal.h"

void tw_directory_create(tw_store *store);
void tw_directory_destroy(tw_store *store);

/// An index that no table or annex has. Every list has room for it.
uint32_t tw_directory_take_index(tw_store *store);

/// Forgets the columns of a table or annex, and gives its index back.
void tw_directory_remove(const tw_table *part);

/// Says where a column is. It is not lent.
void tw_directory_set(const tw_table *part, uint32_t type, uint8_t *cells);

static inline void tw_directory_lend(const tw_table *table, uint32_t type) {
    tw_table_entry(table, type)->lent_to = table->world->directory.number;
}

static inline void tw_directory_recall_one(const tw_table *table, uint32_t type) {
    tw_table_entry(table, type)->lent_to = 0;
}

void tw_directory_recall(const tw_table *table);
