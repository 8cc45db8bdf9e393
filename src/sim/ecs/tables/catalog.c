// Finding the table for a set of components, and reclaiming the tables and room that stand empty.
#include "sim/ecs/internal.h"

enum {
    /// A game may have this many empty tables, and one for each two filled, and never lose any.
    EMPTY_ALLOWANCE = 256,
    REVIEW_STEPS = 600,
    SPARE_ROW_ALLOWANCE = 16384,
};

/// Tells apart the tables that have one key in different worlds.
static uint64_t key_in(const tw_world *world, uint64_t key) {
    return key + world->index * (uint64_t)0x9e3779b97f4a7c15U;
}

uint32_t tw_catalog_index(const tw_world *world, uint64_t key) {
    return tw_map_get(&world->store->catalog.index_by_key, key_in(world, key));
}

// ---- Reclaiming --------------------------------------------------------------------------------

/// Destroys the tables that have `is_reclaimed`.
static void reclaim(tw_store *store) {
    for (uint32_t i = 0; i < store->worlds.count; i++) {
        tw_world *world = store->worlds.items[i];
        if (!tw_table_list_prune(&world->tables))
            continue;
        tw_table_list_prune(&world->to_finish);
        for (uint32_t type = 1; type < store->type_count; type++)
            tw_table_list_prune(world->tables_with[type]);
    }
    tw_map_clear(&store->catalog.index_by_key);
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++) {
        tw_table *table = store->tables.items[i];
        if (table && table->is_reclaimed) {
            assert(table->newest->count == 0);
            tw_table_destroy(table);
            store->catalog.table_count--;
        } else if (table) {
            tw_map_put(&store->catalog.index_by_key, key_in(table->world, table->key), i);
        }
    }
}

/// Between systems. If too many tables are empty, those go that nothing has looked up since the
/// last review. The others are likely to fill again, as a table of bullets does.
static void review(tw_store *store) {
    tw_catalog *catalog = &store->catalog;
    uint32_t filled = 0;
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++)
        filled += store->tables.items[i] && store->tables.items[i]->count > 0;
    bool has_too_many = catalog->table_count - filled > EMPTY_ALLOWANCE + filled / 2;
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++) {
        tw_table *table = store->tables.items[i];
        if (table) {
            table->is_reclaimed = has_too_many && table->count == 0 && !table->is_wanted;
            table->is_wanted = false;
        }
    }
    if (has_too_many)
        reclaim(store);
    catalog->filled_count = filled;
    catalog->made_count = catalog->idle_steps = 0;
}

/// It grows with the slots, which are as many as the most entities that there have been at once.
static uint64_t most_spare_rows(const tw_store *store) {
    return SPARE_ROW_ALLOWANCE + 4 * (uint64_t)store->slots.count;
}

/// Many entities that pass from table to table leave room for all of them in each.
static void trim_if_too_roomy(tw_store *store) {
    uint64_t spare_rows = 0;
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++) {
        const tw_table *table = store->tables.items[i];
        spare_rows += table && tw_table_is_sparse(table) ? table->capacity - table->count : 0;
    }
    bool is_too_roomy = spare_rows > most_spare_rows(store);
    for (uint32_t i = TW_FIRST_TABLE; is_too_roomy && i < store->tables.count; i++)
        if (store->tables.items[i] && tw_table_is_sparse(store->tables.items[i]))
            tw_table_trim(store->tables.items[i]);
    store->catalog.added_rows = 0;
}

void tw_catalog_end_system(tw_store *store) {
    tw_catalog *catalog = &store->catalog;
    catalog->made_in_system = 0;
    if (catalog->made_count > EMPTY_ALLOWANCE + catalog->filled_count / 4)
        review(store);
    if (catalog->added_rows > most_spare_rows(store))
        trim_if_too_roomy(store);
}

void tw_catalog_end_step(tw_store *store) {
    if (++store->catalog.idle_steps < REVIEW_STEPS)
        return;
    bool makes_tables = store->catalog.made_count > 0;
    review(store);
    if (!makes_tables)
        tw_pool_free(&store->pool);
}

/// An entity passes through a table at each add or drop, so one system can make any number of them.
/// No query has seen those, so they need not wait for it to end.
static void reclaim_those_passed_through(tw_store *store) {
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++) {
        tw_table *table = store->tables.items[i];
        if (table)
            table->is_reclaimed =
                table->made_in == store->system_number && table->newest->count == 0;
    }
    for (uint32_t i = 0; i < store->changes.count; i++)
        store->tables.items[store->changes.items[i].to]->is_reclaimed = false;
    store->add_edge.type = store->drop_edge.type = NULL;
    reclaim(store);
    store->catalog.made_in_system = 0;
}

// ---- Finding -----------------------------------------------------------------------------------

static tw_table *find(const tw_world *world, uint64_t key) {
    uint32_t index = tw_catalog_index(world, key);
    if (index == TW_MISSING)
        return NULL;
    tw_table *table = world->store->tables.items[index];
    table->is_wanted = true;
    return table;
}

static tw_table *make(tw_world *world, const tw_type_indices *types) {
    tw_store *store = world->store;
    tw_catalog *catalog = &store->catalog;
    // Seldom enough that looking through the tables and changes costs less than making them did.
    if (catalog->made_in_system >
        EMPTY_ALLOWANCE + store->tables.count / 2 + store->changes.count / 8)
        reclaim_those_passed_through(store);
    catalog->table_count++;
    catalog->made_count++;
    catalog->made_in_system++;
    tw_table *table = tw_table_create(world, types->items, types->count);
    table->is_wanted = true;
    tw_map_put(&catalog->index_by_key, key_in(world, table->key), table->index);
    return table;
}

static tw_table *find_or_make(tw_world *world, const uint32_t *types, uint32_t count) {
    tw_store *store = world->store;
    // The list may repeat a type, and a transform's history comes and goes with the transform.
    tw_type_indices *columns = &store->column_list;
    columns->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!store->types[types[i]].type->is_cosmetic)
            tw_insert_by_name(store, columns, types[i]);
        if (types[i] == tw_type_tw_transform.index_)
            tw_insert_by_name(store, columns, tw_type_tw_last_transform.index_);
    }
    tw_table *table = find(world, tw_key_of(store, columns->items, columns->count));
    return table ? table : make(world, columns);
}

tw_table *tw_table_for(tw_world *world, const uint32_t *types, uint32_t count) {
    const tw_store *store = world->store;
    tw_table *table = find(world, tw_key_of(store, types, count));
    if (!table)
        table = find_or_make(world, types, count);
    for (uint32_t i = 0; i < count; i++)
        if (tw_is_optional(store->types[types[i]].type))
            tw_table_add_optional(table, types[i]);
    return table;
}

tw_table *tw_table_like(tw_world *world, const tw_table *table, uint32_t toggled) {
    assert(toggled == 0 || !tw_is_optional(world->store->types[toggled].type));
    bool adds = toggled != 0 && !tw_table_data(table, toggled);
    uint64_t share = tw_key_of(world->store, &toggled, toggled != 0);
    tw_table *found = find(world, adds ? table->key + share : table->key - share);
    if (found)
        return found;

    tw_type_indices *types = &world->store->type_list;
    types->count = 0;
    for (uint32_t i = 0; i < table->column_count; i++)
        if (table->columns[i].type != toggled)
            *TW_PUSH(*types) = table->columns[i].type;
    if (adds)
        *TW_PUSH(*types) = toggled;
    return find_or_make(world, types->items, types->count);
}
