// The heap's blocks and their pools of memory, the walk that marks or clones what values hold, and
// the sweep. containers.c builds lists, grids, maps and strings on these.
#include "sim/reflect/heap.h"

#include "base/context.h"
#include <assert.h>
#include <string.h>

_Thread_local tw_heap *tw_thread_heap;

enum {
    SMALLEST_CLASS = 5,
    CACHE_LINE = 64,
    LOOK_AHEAD = 8, ///< Containers. That many hide the wait for memory.
};

static const tw_type *element_of(const tw_block *block) {
    assert(block->type != 0);
    return tw_registry_at(block->type)->type;
}

static size_t size_of(const tw_block *block) {
    return (size_t)block->count * element_of(block)->size;
}

// ---- Memory ------------------------------------------------------------------------------------

static uint8_t *take_memory(tw_heap *heap, uint8_t size_class) {
    assert(size_class >= SMALLEST_CLASS && size_class < TW_SIZE_CLASSES);
    void *memory = heap->pools[size_class];
    if (!memory)
        return tw_realloc(NULL, (size_t)1 << size_class, 1);
    heap->pools[size_class] = *(void **)memory;
    return memory;
}

static void give_back(tw_heap *heap, const tw_block *block) {
    *(void **)block->data = heap->pools[block->size_class];
    heap->pools[block->size_class] = block->data;
}

bool tw_heap_reserve(tw_heap *heap, tw_block *block, size_t count) {
    const size_t limit = (size_t)1 << (TW_SIZE_CLASSES - 1);
    size_t item_size = element_of(block)->size;
    if (count >= limit || (uint64_t)count * item_size >= limit) {
        tw_mistake("ecs", "a container of %s cannot grow past a gibibyte", element_of(block)->name);
        return false;
    }
    tw_block old = *block;
    while (count * item_size >= (size_t)1 << block->size_class)
        block->size_class++;
    if (block->size_class != old.size_class) {
        block->data = memcpy(take_memory(heap, block->size_class), old.data, size_of(block) + 1);
        *TW_PUSH(heap->outgrown) = old;
    }
    return true;
}

bool tw_heap_resize(tw_heap *heap, tw_block *block, size_t count) {
    if (!tw_heap_reserve(heap, block, count))
        return false;
    const tw_type *element = element_of(block);
    if (count > block->count && !element->defaults)
        memset(block->data + size_of(block), 0, (count - block->count) * element->size);
    for (size_t i = block->count; element->defaults && i < count; i++)
        memcpy(block->data + i * element->size, element->defaults, element->size);
    block->count = (uint32_t)count;
    block->width = 0;
    block->data[count * element->size] = 0;
    return true;
}

// ---- Blocks ------------------------------------------------------------------------------------

tw_contents tw_heap_contents(const tw_heap *heap, const tw_type *type, const void *container) {
    return tw_block_contents(type, tw_heap_find(heap, type, *(const tw_block_ *)container));
}

static bool has_owner(const tw_block *block) {
    return block->is_kept || block->is_shelved;
}

tw_block_ tw_heap_make(tw_heap *heap, const tw_type *element) {
    if (heap->free_blocks.count == 0) {
        *TW_PUSH(heap->free_blocks) = heap->blocks.count;
        *TW_PUSH(heap->blocks) = (tw_block){0};
    }
    uint32_t index = heap->free_blocks.items[--heap->free_blocks.count];
    tw_block *block = &heap->blocks.items[index];
    assert(block->type == 0);
    *block = (tw_block){
        .generation = block->generation % UINT32_MAX + 1,
        .type = element->index_,
        .size_class = SMALLEST_CLASS,
        .data = take_memory(heap, SMALLEST_CLASS),
    };
    block->data[0] = 0;
    *TW_PUSH(heap->active_blocks) = index;
    return (tw_block_){index, block->generation};
}

static tw_block *duplicate(tw_heap *heap, tw_block original, tw_block_ *handle) {
    *handle = tw_heap_make(heap, element_of(&original));
    tw_block *copy = &heap->blocks.items[handle->index];
    tw_heap_reserve(heap, copy, original.count);
    memcpy(copy->data, original.data, size_of(&original) + 1);
    copy->count = original.count;
    copy->width = original.width;
    return copy;
}

// ---- Walking from values to their blocks -------------------------------------------------------
//
// A handle leads to a block, that to its data and that to more handles, each a likely cache miss.
// Going breadth first, the next ones are known early enough to be fetched meanwhile.

typedef enum purpose {
    TO_CLONE,
    TO_KEEP,
    TO_PREFETCH,
} purpose;

/// Queues the containers in `count` values, which are `stride` bytes apart.
static void reach(tw_heap *heap, const tw_type *type, uint8_t *values, uint32_t count,
                  size_t stride, int depth) {
    for (uint32_t i = 0; type->kind >= TW_KIND_LIST && i < count; i++) {
        tw_block_ *handle = (tw_block_ *)(values + i * stride);
        if (handle->generation == 0 && handle->index == 0)
            continue;
        if (handle->index < heap->blocks.count)
            __builtin_prefetch(&heap->blocks.items[handle->index]);
        *TW_PUSH(heap->reached) = (tw_reached){type, handle, depth};
    }
    // Field by field, to look at the description only once.
    for (int f = 0; type->has_containers_ && f < type->field_count; f++) {
        const tw_field *field = &type->fields[f];
        for (uint32_t at = 0; field->type->has_containers_ && at < field->size;
             at += field->type->size)
            reach(heap, field->type, values + field->offset + at, count, stride, depth);
    }
}

static void fetch_data(const tw_heap *heap, uint32_t index, purpose why) {
    const tw_block *block = index < heap->blocks.count ? &heap->blocks.items[index] : NULL;
    if (!block || block->type == 0 || (why == TO_KEEP && !element_of(block)->has_containers_))
        return;
    size_t size = (size_t)1 << block->size_class;
    for (size_t at = 0; at < size && at < 4 * (size_t)CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch(block->data + at);
}

/// The block that the container is to have from now on, or NULL.
static tw_block *settle(tw_heap *heap, tw_reached it, purpose why) {
    tw_block *block = tw_heap_find(heap, it.type, *it.handle);
    if (why == TO_PREFETCH)
        return it.depth < TW_MAX_NESTING ? block : NULL;
    if (block && it.depth == TW_MAX_NESTING) {
        tw_mistake("ecs", "containers are nested over %d deep, so the innermost is emptied",
                   TW_MAX_NESTING);
        block = NULL;
    }
    // An empty one gives up its block, so that `=` treats states that hash alike in the same way.
    if (!block || block->count == 0) {
        *it.handle = (tw_block_){0};
        return NULL;
    }
    if (why == TO_CLONE || has_owner(block))
        block = duplicate(heap, *block, it.handle);
    block->is_kept = why == TO_KEEP;
    block->keeper = heap->keeper;
    heap->visits++;
    return block;
}

static void walk(tw_heap *heap, const tw_type *type, void *values, uint32_t count, purpose why) {
    assert(heap->reached.count == 0);
    reach(heap, type, values, count, type->size, 0);
    for (uint32_t i = 0, fetched = 0; i < heap->reached.count; i++) {
        for (; fetched < heap->reached.count && fetched <= i + LOOK_AHEAD; fetched++)
            fetch_data(heap, heap->reached.items[fetched].handle->index, why);
        tw_reached it = heap->reached.items[i];
        const tw_block *block = settle(heap, it, why);
        const tw_type *element = block ? element_of(block) : NULL;
        if (element && element->has_containers_)
            reach(heap, element, block->data, block->count, element->size, it.depth + 1);
    }
    heap->reached.count = 0;
}

/// Few enough values at a time that what one level has read is still in the cache for the next.
static void walk_all(tw_heap *heap, const tw_type *type, uint8_t *values, uint32_t count,
                     purpose why) {
    const uint32_t most = 128;
    for (uint32_t done = 0; heap && type->has_containers_ && done < count; done += most)
        walk(heap, type, values + (size_t)done * type->size,
             count - done < most ? count - done : most, why);
}

void tw_heap_clone(tw_heap *heap, const tw_type *type, void *values, uint32_t count) {
    walk_all(heap, type, values, count, TO_CLONE);
}

void tw_heap_keep(tw_heap *heap, const tw_type *type, void *values, uint32_t count) {
    walk_all(heap, type, values, count, TO_KEEP);
}

void tw_heap_prefetch(tw_heap *heap, const tw_type *type, const void *values, uint32_t count) {
    walk_all(heap, type, (uint8_t *)values, count, TO_PREFETCH);
}

// ---- Sweeping and shelving ---------------------------------------------------------------------

/// NULL unless the world with this number sleeps.
static tw_block_shelf *shelf_of(const tw_heap *heap, uint32_t keeper) {
    bool sleeps = keeper < heap->shelves.count && heap->shelves.items[keeper].sleeper.world;
    return sleeps ? &heap->shelves.items[keeper] : NULL;
}

void tw_heap_sweep(tw_heap *heap) {
    while (heap->outgrown.count > 0)
        give_back(heap, &heap->outgrown.items[--heap->outgrown.count]);
    uint32_t active_count = 0;
    for (uint32_t i = 0; i < heap->active_blocks.count; i++) {
        uint32_t index = heap->active_blocks.items[i];
        tw_block *block = &heap->blocks.items[index];
        assert(!block->is_shelved);
        tw_block_shelf *shelf = shelf_of(heap, block->keeper);
        if (!block->is_kept) {
            give_back(heap, block);
            block->type = 0;
            *TW_PUSH(heap->free_blocks) = index;
        } else if (shelf) {
            block->is_shelved = true;
            *TW_PUSH(shelf->blocks) = index;
        } else {
            heap->active_blocks.items[active_count++] = index;
        }
        block->is_kept = false;
    }
    heap->active_blocks.count = active_count;
    heap->is_swept = true;
}

void tw_heap_shelve(tw_heap *heap, uint32_t keeper, tw_sleeper sleeper) {
    assert(keeper != 0 && !shelf_of(heap, keeper));
    while (heap->shelves.count <= keeper)
        *TW_PUSH(heap->shelves) = (tw_block_shelf){0};
    heap->shelves.items[keeper].sleeper = sleeper;
}

void tw_heap_unshelve(tw_heap *heap, uint32_t keeper) {
    tw_block_shelf *shelf = shelf_of(heap, keeper);
    if (!shelf)
        return;
    for (uint32_t i = 0; i < shelf->blocks.count; i++) {
        tw_block *block = &heap->blocks.items[shelf->blocks.items[i]];
        block->is_shelved = false;
        block->is_kept = !heap->is_swept;
        *TW_PUSH(heap->active_blocks) = shelf->blocks.items[i];
    }
    shelf->blocks.count = 0;
    shelf->sleeper = (tw_sleeper){0};
}

// ---- The heap as a value -----------------------------------------------------------------------

static void empty(tw_heap *heap) {
    for (uint32_t i = 0; i < heap->shelves.count; i++)
        tw_heap_unshelve(heap, i);
    tw_heap_mark_all(heap, false);
    tw_heap_sweep(heap);
    heap->blocks.count = heap->free_blocks.count = 0;
}

void tw_heap_mark_all(tw_heap *heap, bool is_kept) {
    for (uint32_t i = 0; i < heap->blocks.count; i++)
        heap->blocks.items[i].is_kept = is_kept && heap->blocks.items[i].type != 0;
}

void tw_heap_save(const tw_heap *heap, tw_buffer *buffer) {
    TW_SAVE_ARRAY(buffer, heap->blocks);
    for (uint32_t i = 0; i < heap->blocks.count; i++)
        if (has_owner(&heap->blocks.items[i]))
            tw_buffer_write(buffer, heap->blocks.items[i].data, size_of(&heap->blocks.items[i]));
}

void tw_heap_load(tw_heap *heap, tw_reader *reader) {
    empty(heap);
    heap->is_swept = false;
    TW_LOAD_ARRAY(reader, heap->blocks);
    for (uint32_t i = 0; i < heap->blocks.count; i++) {
        tw_block *block = &heap->blocks.items[i];
        block->is_kept = has_owner(block);
        block->is_shelved = false;
        if (block->is_kept) {
            *TW_PUSH(heap->active_blocks) = i;
            block->data = take_memory(heap, block->size_class);
            tw_reader_read(reader, block->data, size_of(block));
            block->data[size_of(block)] = 0;
        } else {
            block->type = 0;
            *TW_PUSH(heap->free_blocks) = i;
        }
    }
}

void tw_heap_free(tw_heap *heap) {
    empty(heap);
    for (int size_class = 0; size_class < TW_SIZE_CLASSES; size_class++)
        while (heap->pools[size_class])
            tw_free(take_memory(heap, (uint8_t)size_class));
    for (uint32_t i = 0; i < heap->shelves.count; i++)
        tw_free(heap->shelves.items[i].blocks.items);
    tw_free(heap->shelves.items);
    tw_free(heap->active_blocks.items);
    tw_free(heap->blocks.items);
    tw_free(heap->free_blocks.items);
    tw_free(heap->outgrown.items);
    tw_free(heap->reached.items);
}
