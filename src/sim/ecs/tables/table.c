// A table's memory: its columns, its room for rows, and the overflow tables that a system fills.
#include "sim/ecs/tables/table.h"

#include "sim/ecs/internal.h"
#include <string.h>

enum {
    FIRST_CAPACITY = 8,
    SHORT_TABLE_ROWS = 4096,
};

// ---- Room --------------------------------------------------------------------------------------

/// Memory for one item in each row of `part`.
static void *take_rows(const tw_table *part, size_t item_size) {
    if (part->capacity == FIRST_CAPACITY)
        return tw_pool_take(&part->world->store->pool, FIRST_CAPACITY * item_size);
    return tw_realloc(NULL, part->capacity, item_size);
}

static void make_cells(const tw_table *part, tw_column column) {
    // A tag's column has no bytes, but still an address, which says that the table has the tag.
    static max_align_t no_bytes;
    tw_directory_set(part, column.type,
                     column.size > 0 ? take_rows(part, column.size) : (uint8_t *)&no_bytes);
}

static void check_capacity(size_t capacity) {
    if (capacity > TW_MAX_ROWS)
        tw_out_of_memory("so many entities with one set of components");
}

/// A table or an overflow table, with these columns and no rows.
static tw_table *make_part(tw_world *world, tw_column *columns, uint32_t column_count,
                           uint32_t capacity) {
    check_capacity(capacity);
    tw_store *store = world->store;
    tw_table *part = tw_pool_take(&store->pool, sizeof *part);
    *part = (tw_table){.directory = store->directory.by_type,
                       .index = tw_directory_take_index(store),
                       .world = world,
                       .capacity = capacity,
                       .columns = columns,
                       .column_count = column_count};
    part->entities = take_rows(part, sizeof(tw_entity));
    for (uint32_t i = 0; i < column_count; i++)
        make_cells(part, columns[i]);
    return part;
}

/// Its rows must have been freed, or have gone to another.
static void free_part(tw_table *part) {
    tw_directory_remove(part);
    tw_pool_give(&part->world->store->pool, part, sizeof *part);
}

static void free_rows(const tw_table *part) {
    for (uint32_t i = 0; i < part->column_count; i++)
        if (part->columns[i].size > 0)
            tw_column_free(part, part->columns[i]);
    tw_free(part->entities);
}

static void pool_rows(const tw_table *table) {
    tw_pool *pool = &table->world->store->pool;
    for (uint32_t i = 0; i < table->column_count; i++) {
        tw_column column = table->columns[i];
        if (column.size > 0)
            tw_pool_give(pool, tw_table_data(table, column.type),
                         (size_t)table->capacity * column.size);
    }
    tw_pool_give(pool, table->entities, table->capacity * sizeof(tw_entity));
}

static void resize_presences(const tw_table *table, uint32_t capacity) {
    for (tw_presence *presence = table->presences; presence; presence = presence->next)
        tw_presence_resize(presence, capacity);
}

static void set_capacity(tw_table *table, uint32_t capacity) {
    check_capacity(capacity);
    table->entities = tw_realloc(table->entities, capacity, sizeof(tw_entity));
    for (uint32_t i = 0; i < table->column_count; i++)
        if (table->columns[i].size > 0)
            tw_column_resize(table, table->columns[i], capacity);
    resize_presences(table, capacity);
    if (capacity > table->capacity)
        table->world->store->catalog.added_rows += capacity - table->capacity;
    table->capacity = capacity;
}

void tw_table_reserve(tw_table *table, size_t row_count) {
    if (row_count <= table->capacity)
        return;
    uint32_t capacity = table->capacity;
    table->entities = tw_grow(table->entities, &capacity, row_count, sizeof(tw_entity));
    set_capacity(table, capacity);
}

static uint32_t enough_for(uint32_t count) {
    return count + count / 4 + FIRST_CAPACITY;
}

bool tw_table_is_sparse(const tw_table *table) {
    return table->capacity / 2 > enough_for(table->count);
}

void tw_table_trim(tw_table *table) {
    assert(table->newest == table);
    set_capacity(table, enough_for(table->count));
}

// ---- Columns -----------------------------------------------------------------------------------

static bool may_lack_a_need(const tw_table *table, const tw_hooks *hooks) {
    for (int i = 0; i < TW_COUNT(hooks->needs) && hooks->needs[i]; i++)
        if (tw_is_optional(hooks->needs[i]) || !tw_table_data(table, hooks->needs[i]->index_))
            return true;
    return false;
}

/// Notes what a new column asks of the table, and lists the table for it.
static void register_column(tw_table *table, uint32_t type) {
    tw_world *world = table->world;
    const tw_registered *entry = &world->store->types[type];
    bool was_to_finish = table->has_containers || table->may_lack_a_need;
    table->has_added_hook |= entry->hooks.added != NULL;
    table->has_removing_hook |= entry->hooks.removing != NULL;
    table->has_containers |= entry->type->has_containers_;
    table->may_lack_a_need |= may_lack_a_need(table, &entry->hooks);
    table->needs_set_up |=
        table->has_added_hook || table->has_containers || type == tw_type_tw_parent.index_;
    table->spawns_plainly &= !table->needs_set_up && !entry->type->is_cosmetic;
    world->store->has_removing_hook |= table->has_removing_hook;

    if (world->tables_with[type] == &world->store->no_tables)
        world->tables_with[type] = TW_NEW(tw_table_list);
    tw_table_list_add(world->tables_with[type], table);
    if (!was_to_finish && (table->has_containers || table->may_lack_a_need))
        tw_table_list_add(&world->to_finish, table);
}

tw_table *tw_table_create(tw_world *world, const uint32_t *types, uint32_t count) {
    tw_store *store = world->store;
    tw_column *columns = tw_pool_take(&store->pool, count * sizeof *columns);
    for (uint32_t i = 0; i < count; i++)
        columns[i] = (tw_column){.type = types[i], .size = store->types[types[i]].type->size};
    tw_table *table = make_part(world, columns, count, FIRST_CAPACITY);
    table->newest = table;
    table->made_in = store->system_number;
    table->spawns_plainly = true;
    table->key = tw_key_of(store, types, count);
    for (uint32_t i = 0; i < count; i++)
        register_column(table, types[i]);
    tw_table_list_add(&world->tables, table);
    store->tables.items[table->index] = table;
    return table;
}

static void insert_column(tw_table *table, uint32_t type, tw_presence *presence) {
    tw_store *store = table->world->store;
    uint32_t count = table->column_count;
    tw_column *columns = tw_pool_take(&store->pool, (count + 1) * sizeof *columns);
    memcpy(columns, table->columns, count * sizeof *columns);
    tw_pool_give(&store->pool, table->columns, count * sizeof *columns);
    uint32_t at = count;
    for (; at > 0 && tw_is_named_before(store, type, columns[at - 1].type); at--)
        columns[at] = columns[at - 1];
    columns[at] = (tw_column){type, store->types[type].type->size, .presence = presence};
    for (tw_table *part = table->newest; part; part = part->older) {
        part->columns = columns;
        part->column_count = count + 1;
        make_cells(part, columns[at]);
    }
}

static size_t size_of_words(const tw_presence *presence) {
    return 2 * sizeof(uint64_t) * presence->word_count;
}

tw_presence *tw_table_add_optional(tw_table *table, uint32_t type) {
    tw_presence *presence = tw_table_presence(table, type);
    if (presence)
        return presence;
    tw_store *store = table->world->store;
    presence = tw_pool_take(&store->pool, sizeof *presence);
    *presence = (tw_presence){.next = table->presences,
                              .type = type,
                              .word_count = tw_words_for(table->newest->capacity)};
    presence->words = tw_pool_take(&store->pool, size_of_words(presence));
    memset(presence->words, 0, size_of_words(presence));
    table->presences = presence;
    insert_column(table, type, presence);
    register_column(table, type);
    return presence;
}

static void free_overflows(const tw_table *table, tw_table *overflow) {
    while (overflow != table) {
        assert(overflow); // The chain ends at the table.
        tw_table *older = overflow->older;
        free_rows(overflow);
        free_part(overflow);
        overflow = older;
    }
}

void tw_table_destroy(tw_table *table) {
    tw_pool *pool = &table->world->store->pool;
    free_overflows(table, table->newest);
    if (table->capacity == FIRST_CAPACITY)
        pool_rows(table);
    else
        free_rows(table);
    for (tw_presence *presence = table->presences; presence; presence = presence->next) {
        if (presence->word_count == 1)
            tw_pool_give(pool, presence->words, size_of_words(presence));
        else
            tw_free(presence->words);
        tw_pool_give(pool, presence, sizeof *presence);
    }
    tw_pool_give(pool, table->columns, table->column_count * sizeof(tw_column));
    free_part(table);
}

// ---- Rows --------------------------------------------------------------------------------------

void tw_table_show(tw_table *table, uint32_t count) {
    assert(count <= table->capacity);
    table->visible_count = table->count = count;
    for (tw_presence *presence = table->presences; presence; presence = presence->next) {
        presence->visible_count = presence->count;
        presence->is_changed = false;
        if (presence->count != count)
            tw_uncache_column(table, presence->type);
    }
}

void tw_table_empty(tw_table *table) {
    for (tw_presence *presence = table->presences; presence; presence = presence->next) {
        memset(presence->words, 0, tw_words_for(table->count) * sizeof *presence->words);
        presence->count = 0;
    }
    tw_table_show(table, 0);
}

/// Copies the rows of one part, in the columns that both have, to those of `to` that are `offset`
/// further on.
static void copy_rows(const tw_table *to, uint32_t offset, const tw_table *from) {
    uint32_t first = from->first_row;
    memcpy(to->entities + offset + first, from->entities + first,
           (from->count - first) * sizeof(tw_entity));
    for (uint32_t i = 0; i < from->column_count; i++) {
        tw_column column = from->columns[i];
        if (!tw_table_data(to, column.type))
            continue;
        for (tw_rows rows = {first, 0}; tw_table_next_rows(from, column, &rows);)
            memcpy(tw_table_cell(to, column, offset + rows.first),
                   tw_table_cell(from, column, rows.first), (size_t)rows.count * column.size);
    }
}

// ---- Overflow tables ---------------------------------------------------------------------------

static void add_overflow(tw_table *table, uint32_t capacity) {
    tw_table *last = table->newest;
    tw_table *overflow = make_part(table->world, table->columns, table->column_count, capacity);
    overflow->older = last;
    overflow->first_row = overflow->count = last->count;
    table->newest = overflow;
    resize_presences(table, capacity);
}

void tw_table_prepare_spawn(tw_table *table, uint32_t row_count) {
    tw_store *store = table->world->store;
    tw_table *last = table->newest;
    if (last->count == table->visible_count)
        *TW_PUSH(store->unsettled) = table;
    if (row_count <= last->capacity - last->count)
        return;

    uint32_t needed = last->count + row_count;
    // A system that has overflowed is likely to go on, and unused room is given back afterwards.
    uint64_t ample = (uint64_t)last->capacity * (last == table ? 2 : 4);
    add_overflow(table, ample > needed && ample <= TW_MAX_ROWS ? (uint32_t)ample : needed);
    tw_uncache_columns(table);
}

static void merge_overflows(tw_table *table) {
    uint32_t count = table->newest->count, enough = enough_for(count);
    // Shrunk in place, short columns would lie between gaps that the processor prefetches.
    if (count <= SHORT_TABLE_ROWS && table->newest->capacity > enough)
        add_overflow(table, enough);
    tw_table *overflow = table->newest;
    for (const tw_table *part = overflow->older; part; part = part->older)
        copy_rows(overflow, 0, part);
    free_overflows(table, overflow->older);
    free_rows(table);

    table->newest = table;
    table->entities = overflow->entities;
    for (uint32_t i = 0; i < table->column_count; i++) {
        uint32_t type = table->columns[i].type;
        tw_directory_set(table, type, tw_table_data(overflow, type));
    }
    table->world->store->catalog.added_rows += count - table->count;
    table->count = count;
    table->capacity = overflow->capacity;
    free_part(overflow);
    if (table->capacity > enough)
        tw_table_trim(table);
}

void tw_table_settle(tw_table *table) {
    if (table->newest != table)
        merge_overflows(table);
    tw_note_all_written(table);
    tw_table_show(table, table->count);
}

// ---- Moving every row --------------------------------------------------------------------------

static void swap_rows(tw_table *a, tw_table *b) {
    tw_entity *entities = a->entities;
    a->entities = b->entities;
    b->entities = entities;
    for (uint32_t i = 0; i < a->column_count; i++) {
        uint32_t type = a->columns[i].type;
        uint8_t *cells = tw_table_data(b, type);
        if (cells) {
            tw_directory_set(b, type, tw_table_data(a, type));
            tw_directory_set(a, type, cells);
        }
    }
}

static void append_presences(const tw_table *from, tw_table *to) {
    for (uint32_t i = 0; from->presences && i < from->column_count; i++) {
        tw_column column = from->columns[i];
        for (tw_rows rows = {0}; column.presence && tw_table_next_rows(from, column, &rows);)
            tw_presence_set_rows(tw_table_add_optional(to, column.type),
                                 (tw_rows){to->count + rows.first, rows.count});
    }
}

void tw_table_move_all(tw_table *from, tw_table *to) {
    assert(from != to && from->newest == from && to->newest == to);
    // A few rows are copied, or they would take their table's capacity wherever they went.
    bool is_large = from->count > FIRST_CAPACITY && !tw_table_is_sparse(from);
    bool swaps = is_large && to->count == 0 && to->capacity <= from->capacity;
    if (!swaps)
        tw_table_reserve(to, (size_t)to->count + from->count);
    else if (to->capacity < from->capacity)
        set_capacity(to, from->capacity);
    append_presences(from, to);
    if (swaps)
        swap_rows(from, to);
    else
        copy_rows(to, to->count, from);
    tw_table_empty(from);
    tw_wake_world(from->world); // It may have containers to let go of.
}
