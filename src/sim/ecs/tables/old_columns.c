// Catches a game that keeps a pointer to a component after its system has ended.
//
// In a development build, a column that has moved is not freed for a while. A write through an old
// pointer then harms nothing, and is reported.
#include "sim/ecs/internal.h"
#include <string.h>

typedef struct tw_old_column {
    const tw_type *type;
    uint8_t *data;
    size_t size;
    uint64_t hash;
    int age_steps;
    bool is_in_use; ///< It has been written to, so it is kept for good.
} tw_old_column;

// Written before any game runs, and read-only afterwards.
static bool is_watching;

void tw_watch_old_columns(void) {
    is_watching = true;
}

void tw_column_resize(const tw_table *table, tw_column column, uint32_t rows) {
    uint8_t *data = tw_table_data(table, column.type);
    uint8_t *moved = tw_realloc(is_watching ? NULL : data, rows, column.size);
    if (is_watching) {
        size_t kept_rows = rows < table->capacity ? rows : table->capacity;
        memcpy(moved, data, kept_rows * column.size);
        tw_column_free(table, column);
    }
    tw_directory_set(table, column.type, moved);
}

void tw_column_free(const tw_table *part, tw_column column) {
    tw_store *store = part->world->store;
    uint8_t *data = tw_table_data(part, column.type);
    size_t size = (size_t)part->capacity * column.size;
    if (is_watching)
        *TW_PUSH(store->old_columns) = (tw_old_column){store->types[column.type].type, data, size,
                                                       .hash = tw_hash_bytes(data, size, 0)};
    else
        tw_free(data);
}

void tw_old_columns_check(tw_old_columns *old) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < old->count; i++) {
        tw_old_column column = old->items[i];
        column.age_steps += !column.is_in_use;
        // Soon, for a pointer that is used in every step; and last, for the others.
        if (!column.is_in_use && (column.age_steps == 2 || column.age_steps == TW_STEPS_WATCHED) &&
            tw_hash_bytes(column.data, column.size, 0) != column.hash) {
            column.is_in_use = true;
            tw_mistake("ecs",
                       "a %s was written through a pointer from an earlier system, and the write "
                       "is lost: keep its tw_entity, and call tw_get again",
                       column.type->name);
        }
        if (column.is_in_use || column.age_steps < TW_STEPS_WATCHED)
            old->items[kept++] = column;
        else
            tw_free(column.data);
    }
    old->count = kept;
}

void tw_old_columns_free(tw_old_columns *old) {
    for (uint32_t i = 0; i < old->count; i++)
        tw_free(old->items[i].data);
    tw_free(old->items);
}
