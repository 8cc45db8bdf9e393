// Memory that is all given back at once. Nothing in it moves until then.
#pragma once

#include <tickwork/base/macros.h>

/// All zeros is empty.
typedef struct tw_arena {
    struct tw_arena_block *block;
    size_t used;
} tw_arena;

/// Aligned for any type, and not zeroed.
void *tw_arena_alloc(tw_arena *arena, size_t size);

/// Whether `pointer`, which may be anything, points into the arena's room.
bool tw_arena_holds(const tw_arena *arena, const void *pointer);

/// Forgets what was allocated but keeps the room, so that steady use stops allocating.
void tw_arena_reset(tw_arena *arena);
void tw_arena_free(tw_arena *arena);
