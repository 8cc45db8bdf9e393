// Values for some of a layer's cells.
#pragma once

#include "sim/reflect/sparse.h"
#include "sim/tiles/layout.h"

enum {
    TW_BLOCK_SIDE = 4,
    TW_BLOCK_CELLS = TW_BLOCK_SIDE * TW_BLOCK_SIDE,
};

static inline tw_cell tw_block_of(tw_cell cell) {
    const int below = TW_BLOCK_SIDE - 1;
    return (tw_cell){(cell.x < 0 ? cell.x - below : cell.x) / TW_BLOCK_SIDE,
                     (cell.y < 0 ? cell.y - below : cell.y) / TW_BLOCK_SIDE};
}

static inline size_t tw_place_in_block(tw_cell cell) {
    return (unsigned)cell.y % TW_BLOCK_SIDE * TW_BLOCK_SIDE + (unsigned)cell.x % TW_BLOCK_SIDE;
}

/// The value of `cell`, or NULL if its whole block is blank.
static inline const void *tw_sparse_cell(tw_sparse_view *view, tw_cell cell) {
    if (view->count == 0)
        return NULL;
    tw_cell block = tw_block_of(cell);
    if (!view->has_block || block.x != view->block.x || block.y != view->block.y) {
        view->has_block = true;
        view->block = block;
        view->block_values = tw_sparse_find(view, block);
    }
    return view->block_values ? view->block_values + tw_place_in_block(cell) * view->value_size
                              : NULL;
}

/// The cell of the value at `index` among all of them.
tw_cell tw_sparse_cell_at(const tw_sparse_view *view, int index);

void tw_sparse_set_cell(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell cell,
                        const void *value);

/// Some cells, for a message.
typedef struct tw_cell_tally {
    int count;
    tw_cell first;
} tw_cell_tally;

static inline void tw_tally_cell(tw_cell_tally *tally, tw_cell cell) {
    if (tally->count++ == 0)
        tally->first = cell;
}

/// Those that are not blank.
tw_cell_tally tw_sparse_tally(const tw_sparse_kind *kind, const tw_sparse_ *table);

/// Moves every cell by `shift`, and returns those that it drops for being outside `kept`.
tw_cell_tally tw_sparse_move_cells(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell shift,
                                   tw_cell_range kept);
