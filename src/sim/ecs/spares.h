// The memory of reclaimed tables, kept for the next ones. A game whose entities keep finding new
// sets of components then goes on without allocating. None of this is part of the state.
#pragma once

#include "base/map.h"
#include "base/memory.h"

typedef TW_ARRAY(void *) tw_spare_blocks;

/// All zeros is empty.
typedef struct tw_spares {
    TW_ARRAY(tw_spare_blocks) piles; ///< One for each size.
    tw_map pile_by_size;
} tw_spares;

/// Not zeroed. It is ordinary memory, which `tw_realloc` and `tw_free` take too.
void *tw_spares_take(tw_spares *spares, size_t size);

/// Takes over memory of at least this size.
void tw_spares_give(tw_spares *spares, void *memory, size_t size);

/// Leaves it empty.
void tw_spares_free(tw_spares *spares);
