// Setting, counting and moving the cells of a sparse table.
#include "sim/tiles/cell_table.h"

#include <assert.h>
#include <string.h>

tw_cell tw_sparse_cell_at(const tw_sparse_view *view, int index) {
    assert(index >= 0 && index / TW_BLOCK_CELLS < view->count);
    // A key from a saved game may be anything, and must not overflow.
    const int most = TW_MAX_CELL / TW_BLOCK_SIDE + 1;
    tw_cell key = view->keys[index / TW_BLOCK_CELLS];
    tw_cell block = {tw_greater(-most, tw_lesser(key.x, most)),
                     tw_greater(-most, tw_lesser(key.y, most))};
    return tw_cell_in_square(block, index % TW_BLOCK_CELLS, TW_BLOCK_SIDE);
}

void tw_sparse_set_cell(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell cell,
                        const void *value) {
    assert(kind->stride == TW_BLOCK_CELLS);
    size_t size = kind->list->element->size;
    tw_cell block = tw_square_of(cell, TW_BLOCK_SIDE);
    bool is_blank = memcmp(value, kind->blank, size) == 0;
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    uint8_t *values =
        is_blank ? tw_sparse_find(&view, block) : tw_sparse_ensure(kind, table, block);
    if (values)
        memcpy(values + (size_t)tw_index_in_square(cell, TW_BLOCK_SIDE) * size, value, size);
    if (values && is_blank)
        tw_sparse_prune(kind, table, block);
}

tw_cell_tally tw_sparse_tally(const tw_sparse_kind *kind, const tw_sparse_ *table) {
    tw_sparse_ copy = *table; // A move that keeps no cell counts them all, and writes none.
    return tw_sparse_move_cells(kind, &copy, (tw_cell){0}, TW_NO_CELLS);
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
        tw_cell from = tw_sparse_cell_at(&old, i), to = tw_cell_add(from, shift);
        if (!tw_cell_range_contains(kept, to))
            tw_tally_cell(&dropped, from);
        else
            tw_sparse_set_cell(kind, table, to, value);
    }
    return dropped;
}
