// The second half of a swap-remove: the components follow the handles, a column at a time.
#include "sim/ecs/tables/swap_remove.h"

#include "sim/reflect/values.h"

/// Copies the removed cells to `to`, unless it is NULL, and fills their places from the end.
static inline void move_cells(uint8_t *cells, uint8_t *to, uint32_t size,
                              const tw_removed_rows *gone, uint32_t count) {
    const uint8_t *filler = cells + (gone->last_row + 1) * size;
    for (size_t i = 0; i < count; i++) {
        if (i + TW_LOOK_AHEAD < count)
            __builtin_prefetch(cells + (size_t)gone->rows[i + TW_LOOK_AHEAD] * size);
        uint8_t *cell = cells + (size_t)gone->rows[i] * size;
        if (to)
            tw_move_bytes(to + i * size, cell, size);
        filler -= size;
        tw_move_bytes(cell, filler, size);
    }
}

/// For a column in which every row has a value.
static void move_column(const tw_removed_rows *gone, uint32_t count, tw_column column,
                        const tw_table *to) {
    uint8_t *cells = tw_table_data(gone->table, column.type);
    uint8_t *arrivals =
        to && tw_table_data(to, column.type) ? tw_table_cell(to, column, to->count) : NULL;
    // The commonest sizes get loops of their own.
    switch (column.size) {
    case 0: break;
    case 4: move_cells(cells, arrivals, 4, gone, count); break;
    case 8: move_cells(cells, arrivals, 8, gone, count); break;
    default: move_cells(cells, arrivals, column.size, gone, count);
    }
}

/// For an optional column in which only some rows have a value.
static void move_values(const tw_removed_rows *gone, uint32_t count, tw_column column,
                        tw_table *to) {
    const tw_table *from = gone->table;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = gone->rows[i];
        uint32_t filler = (uint32_t)gone->last_row - i;
        uint8_t *cell = tw_table_cell(from, column, row);
        if (tw_is_present(column.presence, row)) {
            tw_presence_clear(column.presence, row);
            if (to) {
                tw_presence_set(tw_table_add_optional(to, column.type), to->count + i);
                tw_move_bytes(tw_table_cell(to, column, to->count + i), cell, column.size);
            }
        }
        if (tw_is_present(column.presence, filler)) {
            tw_presence_clear(column.presence, filler);
            tw_presence_set(column.presence, row);
            tw_move_bytes(cell, tw_table_cell(from, column, filler), column.size);
        }
    }
}

void tw_swap_remove_finish(const tw_removed_rows *gone, uint32_t count, tw_table *to) {
    tw_table *from = gone->table;
    assert(count <= from->count && (!to || to->count + count <= to->capacity));
    tw_wake_world(from->world); // It may have containers to let go of.
    for (uint32_t i = 0; i < from->column_count; i++) {
        tw_column column = from->columns[i];
        if (!column.presence) {
            move_column(gone, count, column, to);
        } else if (column.presence->count == from->count) {
            tw_presence_clear_rows(column.presence, (tw_rows){from->count - count, count});
            if (to)
                tw_presence_set_rows(tw_table_add_optional(to, column.type),
                                     (tw_rows){to->count, count});
            move_column(gone, count, column, to);
        } else if (column.presence->count > 0) {
            move_values(gone, count, column, to);
        }
    }
    tw_table_show(from, from->count - count);
}
