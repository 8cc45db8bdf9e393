// A hash table that is part of the state, from a pair of ints to a fixed number of values. A
// layer's changed cells and its tints are such tables, with a key for each block of 4 by 4 cells.
//
// The keys and the values are dense lists, which hash and copy quickly, and the slots index them by
// linear probing. A slot's file may hold any numbers in all three, so none is trusted.
#pragma once

#include "sim/reflect/engine_types.h"
#include <tickwork/base/cells.h>
#include <tickwork/ecs/containers.h>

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
