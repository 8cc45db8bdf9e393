// The store as a value: saving, loading and hashing it. A snapshot is raw bytes, for this process
// alone; document.c has the portable form.
#include "sim/ecs/internal.h"
#include "sim/reflect/values.h"

// ---- Saving and loading ------------------------------------------------------------------------

/// An optional column that no row has a value in is no part of the state.
static bool is_state(tw_column column) {
    return !column.presence || column.presence->count > 0;
}

static size_t size_of_presence(const tw_table *table) {
    return tw_words_for(table->count) * sizeof(uint64_t);
}

static void save_column(const tw_table *table, tw_column column, tw_buffer *buffer) {
    if (column.presence) {
        TW_SAVE(buffer, column.presence->count);
        tw_buffer_write(buffer, column.presence->words, size_of_presence(table));
    }
    for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);)
        tw_buffer_write(buffer, tw_table_cell(table, column, rows.first),
                        (size_t)rows.count * column.size);
}

static void load_column(const tw_table *table, tw_column column, tw_reader *reader) {
    if (column.presence) {
        TW_LOAD(reader, column.presence->count);
        tw_reader_read(reader, column.presence->words, size_of_presence(table));
    }
    for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);)
        tw_reader_read(reader, tw_table_cell(table, column, rows.first),
                       (size_t)rows.count * column.size);
}

static void save_table(const tw_table *table, tw_buffer *buffer) {
    uint32_t column_count = 0;
    for (uint32_t i = 0; i < table->column_count; i++)
        column_count += is_state(table->columns[i]);
    TW_SAVE(buffer, table->count);
    TW_SAVE(buffer, table->index);
    TW_SAVE(buffer, column_count);
    for (uint32_t i = 0; i < table->column_count; i++)
        if (is_state(table->columns[i]))
            TW_SAVE(buffer, table->columns[i].type);
    tw_buffer_write(buffer, table->entities, table->count * sizeof(tw_entity));
    for (uint32_t i = 0; i < table->column_count; i++)
        if (is_state(table->columns[i]))
            save_column(table, table->columns[i], buffer);
}

/// Returns false at the end of the world's tables.
static bool load_table(tw_world *world, tw_reader *reader) {
    tw_store *store = world->store;
    uint32_t count, saved_index;
    TW_LOAD(reader, count);
    if (count == 0)
        return false;
    TW_LOAD(reader, saved_index);
    TW_LOAD_ARRAY(reader, store->type_list);

    tw_table *table = tw_table_for(world, store->type_list.items, store->type_list.count);
    assert(table->count == 0);
    tw_table_reserve(table, count);
    table->count = count;
    tw_note_all_written(table);
    tw_reader_read(reader, table->entities, count * sizeof(tw_entity));
    // Both are sorted by name, and the table may have more.
    for (uint32_t i = 0, loaded = 0; loaded < store->type_list.count; i++) {
        if (table->columns[i].type == store->type_list.items[loaded]) {
            load_column(table, table->columns[i], reader);
            loaded++;
        }
    }
    tw_table_show(table, count);
    // Another game may have made its tables in another order.
    for (uint32_t row = 0; table->index != saved_index && row < count; row++)
        tw_slot_follow(store, table, row);
    return true;
}

void tw_store_save(const tw_store *store, tw_buffer *buffer) {
    TW_SAVE(buffer, store->slots.count);
    tw_buffer_write(buffer, store->slots.items, store->slots.count * sizeof *store->slots.items);
    tw_buffer_write(buffer, store->births, store->slots.count * sizeof *store->births);
    TW_SAVE(buffer, store->last_birth);
    TW_SAVE_ARRAY(buffer, store->free_slots);
    TW_SAVE_ARRAY(buffer, store->links);
    TW_SAVE_ARRAY(buffer, store->flagged);
    tw_heap_save(&store->heap, buffer);
    TW_SAVE(buffer, store->worlds.count);
    for (uint32_t w = 0; w < store->worlds.count; w++) {
        const tw_world *world = store->worlds.items[w];
        TW_SAVE(buffer, world->is_open);
        TW_SAVE(buffer, world->own);
        tw_events_save(&world->events, buffer);
        for (uint32_t i = 0; i < world->tables.count; i++)
            if (world->tables.items[i]->count > 0)
                save_table(world->tables.items[i], buffer);
        TW_SAVE(buffer, (uint32_t){0});
    }
}

static void load_flagged(tw_store *store, tw_reader *reader) {
    while (store->flagged.count > 0)
        store->removals.items[store->flagged.items[--store->flagged.count]] = TW_REMOVAL_NONE;
    TW_LOAD_ARRAY(reader, store->type_list);
    for (uint32_t i = 0; i < store->type_list.count; i++)
        tw_slot_flag(store, store->type_list.items[i]);
}

static void empty_tables(const tw_world *world) {
    for (uint32_t i = 0; i < world->tables.count; i++)
        tw_table_empty(world->tables.items[i]);
}

void tw_store_load(tw_store *store, tw_reader *reader) {
    // Every world falls asleep, and those that are loaded open are woken below.
    while (store->awake_worlds.count > 0)
        store->awake_worlds.items[--store->awake_worlds.count]->quiet_steps = TW_STEPS_TO_SLEEP;
    store->open_below = 0;
    for (uint32_t w = 0; w < store->worlds.count; w++) {
        tw_world *world = store->worlds.items[w];
        world->is_open = false;
        tw_world_drop_caches(world, false);
        tw_events_clear(&world->events);
    }

    TW_LOAD(reader, store->slots.count);
    tw_reserve_slots(store, store->slots.count);
    tw_reader_read(reader, store->slots.items, store->slots.count * sizeof *store->slots.items);
    tw_reader_read(reader, store->births, store->slots.count * sizeof *store->births);
    TW_LOAD(reader, store->last_birth);
    TW_LOAD_ARRAY(reader, store->free_slots);
    TW_LOAD_ARRAY(reader, store->links);
    store->ancestry.count = 0;
    load_flagged(store, reader);
    tw_heap_load(&store->heap, reader);
    uint32_t world_count;
    TW_LOAD(reader, world_count);
    for (uint32_t w = 0; w < world_count; w++) {
        tw_world *world = tw_store_world(store, w);
        TW_LOAD(reader, world->is_open);
        if (world->is_open)
            tw_wake_world(world);
        TW_LOAD(reader, world->own);
        tw_events_load(&world->events, reader);
        empty_tables(world); // Only now, so that each table is fetched from memory once.
        while (load_table(world, reader))
            continue;
    }
    for (uint32_t w = world_count; w < store->worlds.count; w++)
        empty_tables(store->worlds.items[w]);
    tw_store_commit(store);
}

// ---- Hashing -----------------------------------------------------------------------------------

static void hash_column(const tw_table *table, tw_column column, tw_hasher *hasher) {
    const tw_registered *entry = &table->world->store->types[column.type];
    if ((entry->hooks.is_derived && hasher->scope == TW_HASH_REPLAY) ||
        (entry->type->is_cosmetic && hasher->scope != TW_HASH_ALL))
        return;
    for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);) {
        if (column.presence) {
            tw_hasher_add64(hasher, entry->id);
            tw_hasher_add32(hasher, rows.first);
            tw_hasher_add32(hasher, rows.count);
        }
        tw_hash_values(hasher, entry->type, tw_table_cell(table, column, rows.first), rows.count);
    }
}

static void hash_table(const tw_table *table, tw_hasher *hasher) {
    tw_hasher_add64(hasher, table->key);
    tw_hasher_add32(hasher, table->count);
    tw_hash_values(hasher, TW_TYPE(tw_entity), table->entities, table->count);
    for (uint32_t i = 0; i < table->column_count; i++)
        hash_column(table, table->columns[i], hasher);
}

void tw_store_hash(const tw_store *store, tw_hasher *hasher) {
    tw_hasher_add32(hasher, store->slots.count);
    for (uint32_t i = store->free_slots.count; i-- > 0;) {
        uint32_t index = store->free_slots.items[i];
        tw_hasher_add32(hasher, index);
        tw_hasher_add32(hasher, store->slots.items[index].generation);
    }
    // Each child's next sibling is all that the links add to the `tw_parent` components.
    for (uint32_t i = 0; i < store->links.count; i++)
        if (store->links.items[i].next != 0)
            tw_hasher_add64(hasher, (uint64_t)i << 32 | store->links.items[i].next);
    tw_hash_values(hasher, TW_TYPE(uint32_t), store->flagged.items, store->flagged.count);

    for (uint32_t w = 0; w < store->worlds.count; w++) {
        const tw_world *world = store->worlds.items[w];
        if (!world->is_open)
            continue;
        tw_hasher_add32(hasher, w);
        tw_events_hash(&world->events, hasher);
        for (uint32_t i = 0; i < world->tables.count; i++)
            if (world->tables.items[i]->count > 0)
                hash_table(world->tables.items[i], hasher);
    }
}
