// A bump allocator over a chain of blocks, which become one block when the arena is reset.
#include "base/arena.h"

#include "base/memory.h"
#include <stdio.h>
#include <string.h>

struct tw_arena_block {
    struct tw_arena_block *older;
    size_t size;
    _Alignas(max_align_t) uint8_t bytes[];
};

static void add_block(tw_arena *arena, size_t size) {
    struct tw_arena_block *block = tw_realloc(NULL, sizeof *block + size, 1);
    block->older = arena->block;
    block->size = size;
    *arena = (tw_arena){.block = block};
}

void *tw_arena_alloc(tw_arena *arena, size_t size) {
    const size_t alignment = _Alignof(max_align_t);
    size = (size + alignment - 1) / alignment * alignment;
    if (!arena->block || size > arena->block->size - arena->used)
        add_block(arena, size + (arena->block ? arena->block->size * 2 : 4096));
    arena->used += size;
    return arena->block->bytes + arena->used - size;
}

void *tw_arena_copy(tw_arena *arena, const void *from, size_t size) {
    return from ? memcpy(tw_arena_alloc(arena, size), from, size) : NULL;
}

char *tw_arena_format_list(tw_arena *arena, const char *format, va_list arguments) {
    char brief[256]; // Most texts fit, and are then printed only once.
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(brief, sizeof brief, format, copy);
    va_end(copy);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = tw_arena_alloc(arena, size);
    if (size <= sizeof brief)
        memcpy(text, length > 0 ? brief : "", size);
    else if (vsnprintf(text, size, format, arguments) < 0)
        text[0] = '\0';
    return text;
}

char *tw_arena_format(tw_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = tw_arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool tw_arena_holds(const tw_arena *arena, const void *pointer) {
    for (const struct tw_arena_block *block = arena->block; block; block = block->older)
        if ((uintptr_t)pointer - (uintptr_t)block->bytes < block->size)
            return true;
    return false;
}

void tw_arena_reset(tw_arena *arena) {
    arena->used = 0;
    if (!arena->block || !arena->block->older)
        return;
    size_t total = 0;
    for (const struct tw_arena_block *block = arena->block; block; block = block->older)
        total += block->size;
    tw_arena_free(arena);
    add_block(arena, total);
}

void tw_arena_free(tw_arena *arena) {
    while (arena->block) {
        struct tw_arena_block *older = arena->block->older;
        tw_free(arena->block);
        arena->block = older;
    }
    arena->used = 0;
}
