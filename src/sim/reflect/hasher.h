// Hashing the state: numbers are gathered as words and folded into XXH3 a buffer at a time.
#pragma once

#include "base/hash.h"
#include "sim/reflect/heap.h"

/// Which state a hash covers.
typedef enum tw_hash_scope {
    TW_HASH_RULES, ///< All but the cosmetic.
    TW_HASH_ALL,
    TW_HASH_REPLAY, ///< The rules without derived components, which can be half of the work.
} tw_hash_scope;

/// Hashes many small numbers quickly, and alike in any byte order.
typedef struct tw_hasher {
    tw_hash_scope scope;
    const tw_heap *heap; ///< Where containers keep their contents.
    int depth;
    uint64_t hash;
    uint32_t count;
    uint32_t words[1024];
} tw_hasher;

/// Quicker than zeroing it.
static inline void tw_hasher_start(tw_hasher *hasher, tw_hash_scope scope, const tw_heap *heap) {
    hasher->scope = scope;
    hasher->heap = heap;
    hasher->depth = 0;
    hasher->hash = hasher->count = 0;
}

/// Folds the waiting words into `hash` and returns it.
uint64_t tw_hasher_flush(tw_hasher *hasher);

static inline void tw_hasher_add32(tw_hasher *hasher, uint32_t word) {
    if (hasher->count == TW_COUNT(hasher->words))
        tw_hasher_flush(hasher);
    hasher->words[hasher->count++] = word;
}

static inline void tw_hasher_add64(tw_hasher *hasher, uint64_t word) {
    tw_hasher_add32(hasher, (uint32_t)word);
    tw_hasher_add32(hasher, (uint32_t)(word >> 32));
}
