// The directory holds the address of every column in the store, by type and then by table. A type
// gets its list with its first column, so a table costs little however many types there are.
#include "sim/ecs/internal.h"
#include <string.h>

enum {
    FIRST_SIZE = 16
};

void tw_directory_create(tw_store *store) {
    store->directory.by_type = TW_NEW_ARRAY(tw_column_ *, store->type_count);
    while (store->tables.count < TW_FIRST_TABLE) // Taking the first index makes the lists.
        tw_directory_take_index(store);
}

void tw_directory_destroy(tw_store *store) {
    tw_directory *directory = &store->directory;
    for (uint32_t type = 0; type < store->type_count; type++)
        if (directory->by_type[type] != directory->none)
            tw_free(directory->by_type[type]);
    tw_free(directory->by_type);
    tw_free(directory->none);
    tw_free(directory->free_indices.items);
    tw_free(store->tables.items);
}

static void grow(tw_store *store) {
    tw_directory *directory = &store->directory;
    uint32_t size = directory->size + directory->size / 4 + FIRST_SIZE;
    tw_column_ *none = TW_NEW_ARRAY(tw_column_, size);
    for (uint32_t type = 0; type < store->type_count; type++) {
        tw_column_ **list = &directory->by_type[type];
        if (*list == directory->none) {
            *list = none;
        } else {
            *list = tw_realloc(*list, size, sizeof **list);
            memset(*list + directory->size, 0, (size - directory->size) * sizeof **list);
        }
    }
    tw_free(directory->none);
    directory->none = none;
    directory->size = size;
}

uint32_t tw_directory_take_index(tw_store *store) {
    tw_directory *directory = &store->directory;
    if (directory->free_indices.count > 0)
        return directory->free_indices.items[--directory->free_indices.count];
    if (store->tables.count == TW_MAX_TABLES)
        tw_out_of_memory("so many different sets of components at once");
    if (store->tables.count == directory->size)
        grow(store);
    *TW_PUSH(store->tables) = NULL;
    return store->tables.count - 1;
}

void tw_directory_remove(const tw_table *part) {
    tw_store *store = part->world->store;
    for (uint32_t i = 0; i < part->column_count; i++)
        *tw_table_entry(part, part->columns[i].type) = (tw_column_){0};
    store->tables.items[part->index] = NULL;
    *TW_PUSH(store->directory.free_indices) = part->index;
}

void tw_directory_set(const tw_table *part, uint32_t type, uint8_t *cells) {
    tw_directory *directory = &part->world->store->directory;
    assert(cells && part->index < directory->size);
    if (directory->by_type[type] == directory->none)
        directory->by_type[type] = TW_NEW_ARRAY(tw_column_, directory->size);
    tw_table_entry(part, type)->cells = cells;
    tw_uncache_column(part, type);
}

void tw_uncache_columns(const tw_table *table) {
    for (uint32_t i = 0; i < table->column_count; i++)
        tw_uncache_column(table, table->columns[i].type);
}

void tw_note_all_written(tw_table *table) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        tw_column_ *entry = tw_table_entry(table, table->columns[i].type);
        entry->is_written = entry->may_hold_blocks = true;
    }
    table->is_written = table->may_hold_blocks = true;
    tw_wake_world(table->world);
}
