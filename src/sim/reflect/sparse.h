// A hash table that lives in the state, from a pair of ints to a fixed number of values. The
// engine's own components use it where a sorted map would be too slow to change.
//
// The keys and the values are dense lists, which hash and copy quickly, and a third list of slots
// indexes them by linear probing. A saved game may hold any numbers in all three, so none is
// trusted: a damaged table gives wrong answers, but never reads out of bounds or loops for ever.
#pragma once

#include "base/hash.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/base/cells.h>
#include <tickwork/ecs/containers.h>

typedef tw_block_ tw_sparse_keys_, tw_sparse_slots_;
TW_DECLARE_(tw_sparse_keys_);
TW_DECLARE_(tw_sparse_slots_);

/// Describes `Name`, a `tw_sparse_` whose values are of the type `T`.
#define TW_SPARSE(Name, T, cosmetic)                                               \
    typedef tw_block_ Name##values_;                                               \
    typedef tw_sparse_ Name;                                                       \
    TW_ENGINE_LIST(static, Name##values_, T);                                      \
    TW_DESCRIBE_(static, Name, (.is_cosmetic = cosmetic), (tw_sparse_keys_, keys), \
                 (tw_sparse_slots_, slots), (Name##values_, values))

/// What the tables of one `TW_SPARSE` type hold.
typedef struct tw_sparse_kind {
    const tw_type *list; ///< Of the values.
    int stride;          ///< How many values a key has.
    const void *blank;   ///< What each of them starts as.
} tw_sparse_kind;

/// A table, ready to be read. It lasts until the table gains or loses a key.
typedef struct tw_sparse_view {
    const tw_cell *keys;
    uint32_t *slots; ///< Indices of keys, plus one; 0 is free.
    uint8_t *values;
    int count;
    uint32_t slot_count;
    size_t value_size, key_size; ///< Of one value, and of all that a key has.

    // What `tw_sparse_find_cached` found last.
    bool has_cached;
    tw_cell cached_key;
    uint8_t *cached_values;
} tw_sparse_view;

static inline uint64_t tw_hash_cell(tw_cell cell) {
    return tw_mix64((uint64_t)(uint32_t)cell.y << 32 | (uint32_t)cell.x);
}

/// The view is empty if the sizes of the table's lists do not agree.
tw_sparse_view tw_sparse_view_of(const tw_sparse_kind *kind, const tw_sparse_ *table);

/// The values of `key`, or NULL.
void *tw_sparse_find(const tw_sparse_view *view, tw_cell key);

/// The same, and quicker when one key is asked for many times running.
static inline void *tw_sparse_find_cached(tw_sparse_view *view, tw_cell key) {
    if (!view->has_cached || !tw_same_cell(key, view->cached_key)) {
        view->has_cached = true;
        view->cached_key = key;
        view->cached_values = tw_sparse_find(view, key);
    }
    return view->cached_values;
}

/// The values of `key`, which is added if it is not there. NULL, with an error, if there is no
/// room.
void *tw_sparse_ensure(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key);

/// Removes `key` if all of its values are blank.
void tw_sparse_prune(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key);
