// Memory that is all given back at once. Nothing in it moves until then.
#pragma once

#include <stdarg.h>
#include <tickwork/base/macros.h>

/// All zeros is empty.
typedef struct tw_arena {
    struct tw_arena_block *block;
    size_t used;
} tw_arena;

/// Aligned for any type, and not zeroed.
void *tw_arena_alloc(tw_arena *arena, size_t size);

/// A copy of `size` bytes, or NULL if `from` is.
void *tw_arena_copy(tw_arena *arena, const void *from, size_t size);

/// Text made as by `printf`; "" if that fails.
char *tw_arena_format(tw_arena *arena, const char *format, ...) TW_PRINTF_(2, 3);
char *tw_arena_format_list(tw_arena *arena, const char *format, va_list arguments) TW_PRINTF_(2, 0);

/// Whether `pointer`, which may be anything, points into the arena's room.
bool tw_arena_holds(const tw_arena *arena, const void *pointer);

/// Forgets what was allocated but keeps the room, so that steady use stops allocating.
void tw_arena_reset(tw_arena *arena);
void tw_arena_free(tw_arena *arena);
