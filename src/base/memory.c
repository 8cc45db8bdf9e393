// Allocation over `realloc`, with checked sizes and a count for the benchmarks.
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local uint64_t allocation_count;

void (*tw_out_of_memory_hook)(void);

_Noreturn void tw_out_of_memory(const char *what) {
    (void)fprintf(stderr, "error: out of memory: no room for %s\n", what);
    (void)fflush(NULL);
    if (tw_out_of_memory_hook)
        tw_out_of_memory_hook();
    _Exit(2);
}

static _Noreturn void out_of_memory(size_t count, size_t item_size) {
    char what[64];
    (void)snprintf(what, sizeof what, "%zu items of %zu bytes", count, item_size);
    tw_out_of_memory(what);
}

static void *try_resize(void *memory, size_t count, size_t item_size) {
    if (item_size != 0 && count > PTRDIFF_MAX / item_size)
        return NULL;
    allocation_count++;
    size_t size = count * item_size;
    return realloc(memory, size ? size : 1);
}

void *tw_try_alloc(size_t count, size_t item_size) {
    return try_resize(NULL, count, item_size);
}

void *tw_realloc(void *memory, size_t count, size_t item_size) {
    void *resized = try_resize(memory, count, item_size);
    if (!resized)
        out_of_memory(count, item_size);
    return resized;
}

void *tw_alloc(size_t count, size_t item_size) {
    return memset(tw_realloc(NULL, count, item_size), 0, count * item_size);
}

void tw_free(void *memory) {
    free(memory);
}

char *tw_copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(tw_realloc(NULL, size, 1), text, size);
}

uint64_t tw_allocation_count(void) {
    return allocation_count;
}

void *tw_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    if (wanted > INT32_MAX)
        out_of_memory(wanted, item_size);
    uint32_t grown = *capacity + *capacity / 2 + 8;
    *capacity = grown < wanted || grown > INT32_MAX ? (uint32_t)wanted : grown;
    return tw_realloc(items, *capacity, item_size);
}

void tw_open_gap(void *items, uint32_t count, uint32_t index, size_t item_size) {
    uint8_t *gap = (uint8_t *)items + index * item_size;
    memmove(gap + item_size, gap, (count - index) * item_size);
}
