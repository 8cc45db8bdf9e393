// The marking half of the heap's mark and sweep: as a step ends, the containers that entities and
// events hold are kept. A column that held none, and has not been written since, is passed over.
#include "sim/ecs/internal.h"

void tw_world_keep(tw_world *world, const tw_type *type, void *value) {
    tw_heap *heap = &world->store->heap;
    heap->keeper = world->directory.number;
    tw_heap_keep(heap, type, value, 1);
    heap->keeper = 0;
}

static void keep_table(tw_store *store, tw_table *table) {
    if (!table->may_hold_blocks)
        return;
    table->may_hold_blocks = false;
    for (uint32_t c = 0; c < table->column_count; c++) {
        tw_column column = table->columns[c];
        const tw_type *type = store->types[column.type].type;
        tw_column_ *entry = tw_table_entry(table, column.type);
        if (!entry->may_hold_blocks || !type->has_containers_)
            continue;
        uint64_t visits = store->heap.visits;
        for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);)
            tw_heap_keep(&store->heap, type, tw_table_cell(table, column, rows.first), rows.count);
        entry->may_hold_blocks = store->heap.visits != visits;
        table->may_hold_blocks |= entry->may_hold_blocks;
        if (!entry->may_hold_blocks)
            tw_uncache_column(table, column.type);
    }
}

void tw_store_keep_containers(tw_store *store) {
    tw_old_columns_check(&store->old_columns);
    tw_catalog_end_step(store);
    for (uint32_t w = 0; w < store->awake_worlds.count; w++) {
        tw_world *world = store->awake_worlds.items[w];
        store->heap.keeper = world->directory.number;
        for (uint32_t i = 0; i < world->to_finish.count; i++)
            keep_table(store, world->to_finish.items[i]);
        tw_events_finish(&world->events, &store->heap);
    }
    store->heap.keeper = 0;
    store->heap.is_swept = false; // All that the state holds is marked by now.
    tw_let_worlds_sleep(store);
}
