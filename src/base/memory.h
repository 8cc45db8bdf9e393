// The heap, and growing arrays on it. All of the engine's allocations pass through here.
#pragma once

#include <tickwork/base/macros.h>

/// Zeroed memory. These never return NULL: running out ends the process with a message.
void *tw_alloc(size_t count, size_t item_size);
#define TW_NEW(T) ((T *)tw_alloc(1, sizeof(T)))
#define TW_NEW_ARRAY(T, count) ((T *)tw_alloc(count, sizeof(T)))

/// Resizes `memory`, which may be NULL. What is added is not zeroed.
void *tw_realloc(void *memory, size_t count, size_t item_size);

/// Not zeroed, and NULL on failure. For sizes that a file chooses.
void *tw_try_alloc(size_t count, size_t item_size);

void tw_free(void *memory);
char *tw_copy_string(const char *text);

/// Ends the process in the same way, when a library found no room for `what`.
_Noreturn void tw_out_of_memory(const char *what);

/// Runs after that message, unless it is NULL. Set it only while one thread runs.
extern void (*tw_out_of_memory_hook)(void);

/// How many times this thread has allocated or resized.
uint64_t tw_allocation_count(void);

/// Starts to fetch what lies `offset` bytes on, which need not be in the object, or anywhere.
static inline void tw_prefetch(const void *from, size_t offset) {
    __builtin_prefetch(
        (const void *)((uintptr_t)from + offset)); // NOLINT(performance-no-int-to-ptr)
}

/// Keeps a rare path out of line, so that the usual one has no registers to save for it.
#define TW_NO_INLINE __attribute__((noinline))

/// Gives each caller a copy that is fitted to its constant arguments.
#define TW_ALWAYS_INLINE __attribute__((always_inline))

/// A growing array. All zeros is empty. The macros may evaluate `array` more than once.
#define TW_ARRAY(T)               \
    struct {                      \
        T *items;                 \
        uint32_t count, capacity; \
    }

#define TW_RESERVE(array, wanted)                                                             \
    ((size_t)(wanted) > (array).capacity                                                      \
         ? (void)((array).items = tw_grow((array).items, &(array).capacity, (size_t)(wanted), \
                                          sizeof *(array).items))                             \
         : (void)0)

/// Adds an element and gives a pointer to it: `*TW_PUSH(numbers) = 7;`. The value must not read
/// the array, which may move first.
#define TW_PUSH(array) \
    (TW_RESERVE(array, (size_t)(array).count + 1), &(array).items[(array).count++])

/// Opens a gap at `index`, which must not depend on the count, and gives a pointer to it.
#define TW_INSERT(array, index)                                                 \
    (TW_RESERVE(array, (size_t)(array).count + 1),                              \
     tw_open_gap((array).items, (array).count++, index, sizeof *(array).items), \
     &(array).items[index])

void *tw_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size);
void tw_open_gap(void *items, uint32_t count, uint32_t index, size_t item_size);
