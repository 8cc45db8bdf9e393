// Changing and listing the cells of a cell table.
#include "sim/tiles/cell_table.h"

#include <string.h>

static int first_in_block(int block) {
    const int most = TW_MAX_CELL / TW_BLOCK_SIDE + 1;
    return (block < -most ? -most : block > most ? most : block) * TW_BLOCK_SIDE;
}

tw_cell tw_sparse_cell_at(const tw_sparse_view *view, int index) {
    tw_cell block = view->keys[index / TW_BLOCK_CELLS];
    return (tw_cell){first_in_block(block.x) + index % TW_BLOCK_SIDE,
                     first_in_block(block.y) + index / TW_BLOCK_SIDE % TW_BLOCK_SIDE};
}

void tw_sparse_set_cell(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell cell,
                        const void *value) {
    size_t size = kind->list->element->size;
    bool is_blank = memcmp(value, kind->blank, size) == 0;
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    uint8_t *values = is_blank ? tw_sparse_find(&view, tw_block_of(cell))
                               : tw_sparse_ensure(kind, table, tw_block_of(cell));
    if (values)
        memcpy(values + tw_place_in_block(cell) * size, value, size);
    if (values && is_blank)
        tw_sparse_prune(kind, table, tw_block_of(cell));
}

tw_cell_tally tw_sparse_tally(const tw_sparse_kind *kind, const tw_sparse_ *table) {
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    tw_cell_tally tally = {0};
    for (int i = 0; i < view.count * TW_BLOCK_CELLS; i++)
        if (memcmp(view.values + (size_t)i * view.value_size, kind->blank, view.value_size) != 0)
            tw_tally_cell(&tally, tw_sparse_cell_at(&view, i));
    return tally;
}

tw_cell_tally tw_sparse_move_cells(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell shift,
                                   tw_cell_range kept) {
    tw_sparse_view old = tw_sparse_view_of(kind, table);
    tw_cell_tally dropped = {0};
    *table = (tw_sparse_){0};
    for (int i = 0; i < old.count * TW_BLOCK_CELLS; i++) {
        const uint8_t *value = old.values + (size_t)i * old.value_size;
        if (memcmp(value, kind->blank, old.value_size) == 0)
            continue;
        tw_cell from = tw_sparse_cell_at(&old, i), to = {from.x + shift.x, from.y + shift.y};
        if (!tw_cell_range_contains(kept, to))
            tw_tally_cell(&dropped, from);
        else
            tw_sparse_set_cell(kind, table, to, value);
    }
    return dropped;
}
