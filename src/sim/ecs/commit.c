// The end of a system, when what it spawned, added and dropped reaches the tables. Changes are
// applied in the order that they were first made, which decides the order of rows.
#include "sim/ecs/tables/swap_remove.h"
#include "sim/reflect/values.h"

/// Changes that follow one another, and are between the same two tables.
typedef struct run {
    const tw_pending *changes;
    uint32_t count;
    tw_table *from, *to;
} run;

/// Copies the staged values of one type to their cells. `size` is the type's, often a constant.
static inline void place_cells(uint8_t *cells, uint32_t size, const tw_type *type, run moves) {
    size_t offset = tw_staged_offset(type);
    uint32_t index = type->index_;
    for (size_t i = 0; i < moves.count; i++) {
        const tw_staged *staged = moves.changes[i].staged;
        while (staged->type != index)
            staged = staged->next;
        tw_move_bytes(cells + i * size, (const uint8_t *)staged + offset, size);
    }
}

/// Fills the columns that the new rows gain, and shows those rows to queries.
static void arrive(const tw_store *store, run moves) {
    tw_table *to = moves.to;
    for (uint32_t i = 0; i < to->column_count; i++) {
        tw_column column = to->columns[i];
        const tw_type *type = store->types[column.type].type;
        uint8_t *cells = tw_table_cell(to, column, to->count);
        switch (column.presence || tw_table_data(moves.from, column.type) ? 0 : column.size) {
        case 0: break;
        case 4: place_cells(cells, 4, type, moves); break;
        case 8: place_cells(cells, 8, type, moves); break;
        default: place_cells(cells, column.size, type, moves);
        }
    }
    tw_note_all_written(to);
    tw_table_show(to, to->count + moves.count);
}

/// Moves up to `TW_MOST_REMOVED_ROWS` rows from anywhere in a table.
static void move_scattered(tw_store *store, run moves) {
    tw_entity_slot *slots = store->slots.items;
    tw_entity *arrivals = moves.to->entities + moves.to->count;
    uint32_t to_index = moves.to->index;
    tw_removed_rows gone;
    tw_swap_remove_start(&gone, moves.from);
    for (uint32_t i = 0, first_row = moves.to->count; i < moves.count; i++) {
        tw_entity_slot *slot = &slots[moves.changes[i].slot];
        uint32_t row = slot->row;
        arrivals[i] = gone.entities[row];
        tw_swap_remove(&gone, i, slots, row);
        tw_slot_move(slot, to_index, first_row + i);
    }
    tw_swap_remove_finish(&gone, moves.count, moves.to);
    arrive(store, moves);
}

static run start_run(const tw_store *store, const tw_pending *first) {
    return (run){first, 0, store->tables.items[first->from], store->tables.items[first->to]};
}

/// A query that changes all that it visits empties table after table, which needs no filling of
/// gaps. Applies such changes from the start of a list, and returns where they end.
static const tw_pending *apply_whole_tables(tw_store *store, const tw_pending *next,
                                            const tw_pending *end) {
    while (next < end) {
        run moves = start_run(store, next);
        if (moves.from == moves.to || moves.from->count > (size_t)(end - next))
            break;
        // Slots are set on the way. If it is not the whole table after all, they are set again.
        tw_entity_slot *slots = store->slots.items;
        uint32_t from = next->from, to = next->to, first_row = moves.to->count;
        uint32_t row = 0;
        for (uint32_t count = moves.from->count;
             row < count && next[row].row == row && next[row].from == from && next[row].to == to;
             row++)
            tw_slot_move(&slots[next[row].slot], to, first_row + row);
        if (row < moves.from->count)
            break;
        moves.count = row;
        tw_table_move_all(moves.from, moves.to);
        arrive(store, moves);
        next += row;
    }
    return next;
}

static void apply_scattered(tw_store *store, const tw_pending *next, const tw_pending *end) {
    // The slots lead to rows again first, since one entity's move may shift another's row.
    tw_entity_slot *slots = store->slots.items;
    for (const tw_pending *change = next; change < end; change++)
        tw_slot_move(&slots[change->slot], change->from, change->row);
    while (next < end) {
        run moves = start_run(store, next);
        for (; next < end && moves.count < TW_MOST_REMOVED_ROWS &&
               next->from == moves.changes->from && next->to == moves.changes->to;
             next++)
            moves.count++;
        if (moves.from != moves.to) {
            tw_table_reserve(moves.to, (size_t)moves.to->count + moves.count);
            move_scattered(store, moves);
        }
    }
}

void tw_store_commit(tw_store *store) {
    for (uint32_t i = 0; i < store->unsettled.count; i++)
        tw_table_settle(store->unsettled.items[i]);
    for (uint32_t i = 0; i < store->cosmetic_changes.count; i++) {
        tw_table *table = store->cosmetic_changes.items[i];
        table->has_cosmetic_changes = false;
        tw_table_show(table, table->count);
    }
    if (store->changes.count > 0) {
        const tw_pending *end = store->changes.items + store->changes.count;
        apply_scattered(store, apply_whole_tables(store, store->changes.items, end), end);
    }
    for (uint32_t i = 0; i < store->unsettled_lists.count; i++)
        tw_table_list_settle(store->unsettled_lists.items[i]);
    if (store->unsettled.count > 0)
        memset(store->recent_spawns, 0, sizeof store->recent_spawns);
    store->unsettled_lists.count = store->unsettled.count = 0;
    store->changes.count = store->cosmetic_changes.count = 0;
    store->add_edge.type = store->drop_edge.type = NULL;
    store->stage_left = 0;
    tw_arena_reset(&store->staging);
    // Births are renumbered at half their range. One system cannot spawn enough to use up the rest.
    if (store->last_birth > INT32_MAX)
        store->last_birth = tw_rank_births(store, store->births);
    store->system_number++;
    tw_catalog_end_system(store);
}
