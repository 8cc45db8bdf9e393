// A hash table that is part of the state, from a pair of ints to a fixed number of values. A
// layer's changed cells and its tints are such tables, with a key for each block of 4 by 4 cells.
//
// The keys and the values are dense lists, which hash and copy quickly, and the slots index them by
// linear probing. A slot's file may hold any numbers in all three, so none is trusted.
#pragma once

#include "sim/tiles/layout.h"
#include <tickwork/tiles/layers.h>

typedef tw_block_ tw_sparse_keys_, tw_sparse_slots_;
TW_DECLARE_(tw_sparse_keys_);
TW_DECLARE_(tw_sparse_slots_);

/// Describes `Name`, a `tw_sparse_` whose values are of the type `T`.
#define TW_SPARSE(Name, T, cosmetic)                                                   \
    typedef tw_block_ Name##values_;                                                   \
    typedef tw_sparse_ Name;                                                           \
    TW_DEFINE_(static, Name##values_, .kind = TW_KIND_LIST, .size = sizeof(tw_block_), \
               .alignment = _Alignof(tw_block_), .element = TW_TYPE(T));               \
    TW_DESCRIBE_(static, Name, (.is_cosmetic = cosmetic), (tw_sparse_keys_, keys),     \
                 (tw_sparse_slots_, slots), (Name##values_, values))

typedef struct tw_sparse_kind {
    const tw_type *list; ///< Of the values.
    int stride;          ///< How many values a key has.
    const void *blank;   ///< What each of them starts as.
} tw_sparse_kind;

/// It lasts until the table gains or loses a key.
typedef struct tw_sparse_view {
    const tw_cell *keys;
    uint32_t *slots; ///< Indices plus one.
    uint8_t *values;
    int count;
    uint32_t slot_count;
    size_t value_size, key_size; ///< Of one value, and of all that a key has.

    bool has_block; ///< `block` is the key that `tw_sparse_cell` read last.
    tw_cell block;
    uint8_t *block_values;
} tw_sparse_view;

tw_sparse_view tw_sparse_view_of(const tw_sparse_kind *kind, const tw_sparse_ *table);

/// The values of `key`, or NULL.
void *tw_sparse_find(const tw_sparse_view *view, tw_cell key);

/// The values of `key`, which is added if it is not there. NULL, with an error, if there is no
/// room.
void *tw_sparse_ensure(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key);

/// Removes `key` if all of its values are blank.
void tw_sparse_prune(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key);

// ---- Tables of cells ---------------------------------------------------------------------------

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
