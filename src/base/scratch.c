// Memory, formatting and a stable sort for code that runs in a game. What they allocate lasts until
// the game's step, frame hook or drawing ends.
#include "base/context.h"

#include <string.h>

void *tw_scratch_bytes(int count, size_t item_size) {
    tw_context *context = tw_context_for("tw_scratch", TW_IN_ANY);
    if (!context)
        return NULL;
    size_t size = count > 0 ? (size_t)count * item_size : 0;
    return memset(tw_arena_alloc(&context->scratch, size), 0, size);
}

const char *tw_format_list(const char *format, va_list arguments) {
    tw_context *context = tw_context_for("tw_scratch", TW_IN_ANY);
    return context ? tw_arena_format_list(&context->scratch, format, arguments) : "";
}

const char *tw_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tw_format_list(format, arguments);
    va_end(arguments);
    return text;
}

typedef struct sorter {
    size_t size;
    int (*compare)(const void *a, const void *b, const void *user);
    const void *user;
    uint8_t *spare; ///< Room for half of the elements.
} sorter;

static void merge_sort(const sorter *by, uint8_t *items, size_t count) {
    if (count < 2)
        return;
    size_t size = by->size;
    uint8_t *right = items + count / 2 * size;
    uint8_t *end = items + count * size;
    merge_sort(by, items, count / 2);
    merge_sort(by, right, count - count / 2);
    if (by->compare(right, right - size, by->user) >= 0)
        return;

    const uint8_t *left = memcpy(by->spare, items, count / 2 * size);
    const uint8_t *left_end = left + count / 2 * size;
    for (; left < left_end; items += size) {
        bool takes_right = right < end && by->compare(right, left, by->user) < 0;
        memcpy(items, takes_right ? right : left, size);
        right += takes_right ? size : 0;
        left += takes_right ? 0 : size;
    }
}

void tw_sort_bytes(void *items, int count, size_t item_size,
                   int (*compare)(const void *a, const void *b, const void *user),
                   const void *user) {
    if (count < 2)
        return;
    tw_context *context = tw_context_current();
    tw_arena own = {0};
    uint8_t *spare =
        tw_arena_alloc(context ? &context->scratch : &own, (size_t)count / 2 * item_size);
    merge_sort(&(sorter){item_size, compare, user, spare}, items, (size_t)count);
    tw_arena_free(&own);
}
