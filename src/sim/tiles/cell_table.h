// A sparse table with a value for some of a layer's cells: its changed tiles, or its tints. Each
// key stands for a block of 4 by 4 cells, and a cell with no value of its own is blank.
#pragma once

#include "sim/reflect/sparse.h"
#include "sim/tiles/layout.h"

enum {
    TW_BLOCK_SIDE = 4,
    TW_BLOCK_CELLS = TW_BLOCK_SIDE * TW_BLOCK_SIDE,
};

/// The value of `cell`, or NULL if its whole block is blank.
static inline const void *tw_sparse_cell(tw_sparse_view *view, tw_cell cell) {
    if (view->count == 0)
        return NULL;
    const uint8_t *block = tw_sparse_find_cached(view, tw_square_of(cell, TW_BLOCK_SIDE));
    return block ? block + (size_t)tw_index_in_square(cell, TW_BLOCK_SIDE) * view->value_size
                 : NULL;
}

/// The cell that the value at `index` in the view's `values` belongs to.
tw_cell tw_sparse_cell_at(const tw_sparse_view *view, int index);

/// A block whose cells have all become blank is removed.
void tw_sparse_set_cell(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell cell,
                        const void *value);

/// A count of cells and the first of them, for a message.
typedef struct tw_cell_tally {
    int count;
    tw_cell first;
} tw_cell_tally;

static inline void tw_tally_cell(tw_cell_tally *tally, tw_cell cell) {
    if (tally->count++ == 0)
        tally->first = cell;
}

/// Counts the cells that are not blank.
tw_cell_tally tw_sparse_tally(const tw_sparse_kind *kind, const tw_sparse_ *table);

/// Moves every cell by `shift`, and returns those that it drops for being outside `kept`.
tw_cell_tally tw_sparse_move_cells(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell shift,
                                   tw_cell_range kept);
