// Where containers keep their contents.
//
// A container is a handle to a block. Nothing frees one: at the end of each step, the blocks that
// the state reaches are marked as kept, and the rest are swept away before the next. So no
// assignment, overwrite or early return can leak a block or leave a dangling handle. Hashes and
// dumps follow the contents, so which block a container has never shows.
//
// The blocks of a sleeping world are shelved: they stay without being marked or swept, until the
// world wakes. To use one of them wakes it. See sim/ecs/sleep.c.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include "sim/reflect/registry.h"

enum {
    TW_MAX_NESTING = 32,
    TW_SIZE_CLASSES = 31, ///< Powers of two, up to a gibibyte.
};

typedef struct tw_block {
    uint32_t generation;
    uint32_t type;      ///< Of its elements, as an index in the registry; 0 if the block is free.
    uint32_t count;     ///< A string has a zero byte after these.
    uint32_t width;     ///< Of a grid.
    uint32_t keeper;    ///< `tw_heap.keeper` when the block was last kept.
    uint8_t size_class; ///< `data` has 2 to the power of this many bytes.
    bool is_kept, is_shelved;
    uint8_t *data;
} tw_block;

/// A container that a walk over the heap has reached, and has yet to look into.
typedef struct tw_reached {
    const tw_type *type;
    tw_block_ *handle;
    int depth;
} tw_reached;

typedef TW_ARRAY(uint32_t) tw_block_indices;

/// A sleeping world, and how to wake it. Waking must call `tw_heap_unshelve`.
typedef struct tw_sleeper {
    tw_world *world;
    void (*wake)(tw_world *world);
} tw_sleeper;

typedef struct tw_block_shelf {
    tw_sleeper sleeper; ///< All zeros while its world is awake, and then it has no blocks.
    tw_block_indices blocks;
} tw_block_shelf;

/// All zeros is empty.
typedef struct tw_heap {
    TW_ARRAY(tw_block) blocks;
    tw_block_indices free_blocks;
    tw_block_indices active_blocks;   ///< Those that are neither free nor shelved.
    TW_ARRAY(tw_block_shelf) shelves; ///< By the number of a world.
    TW_ARRAY(tw_block) outgrown;  ///< Memory that pointers may still lead to until the step ends.
    void *pools[TW_SIZE_CLASSES]; ///< Spare memory, each piece holding the address of the next.
    TW_ARRAY(tw_reached) reached;
    uint64_t visits; ///< Goes up whenever keeping or cloning finds a block.
    uint32_t keeper; ///< The number of the world whose containers are being kept, or 0.
    bool is_swept;   ///< Its marks are off, as they are during a step.
} tw_heap;

/// A container's elements. `data` is never NULL, and `type` is NULL only for an empty `tw_any`.
typedef struct tw_contents {
    const tw_type *type;
    uint8_t *data;
    uint32_t count, width;
} tw_contents;

/// Those of a container of this type that has this block, or NULL for none.
static inline tw_contents tw_block_contents(const tw_type *type, const tw_block *block) {
    static const max_align_t nothing;
    if (!block)
        return (tw_contents){.type = type->element, .data = (uint8_t *)&nothing};
    return (tw_contents){type->element ? type->element : tw_registry_at(block->type)->type,
                         block->data, block->count, block->width};
}

/// The block of a container of this type, or NULL if it has none. It moves when a block is made.
static inline tw_block *tw_heap_find(const tw_heap *heap, const tw_type *type, tw_block_ handle) {
    if (!heap || handle.generation == 0 || handle.index >= heap->blocks.count)
        return NULL;
    tw_block *block = &heap->blocks.items[handle.index];
    bool is_of_type = type->element ? block->type == type->element->index_ : block->type != 0;
    return block->generation == handle.generation && is_of_type ? block : NULL;
}

tw_contents tw_heap_contents(const tw_heap *heap, const tw_type *type, const void *container);

/// A new, empty block.
tw_block_ tw_heap_make(tw_heap *heap, const tw_type *element);

/// Makes room for `count` elements and a byte. Logs once and returns false above a gibibyte.
bool tw_heap_reserve(tw_heap *heap, tw_block *block, size_t count);

/// The same, and sets the count and a width of 0. New elements have their defaults.
bool tw_heap_resize(tw_heap *heap, tw_block *block, size_t count);

/// Gives each container in an array of values a copy of its contents.
void tw_heap_clone(tw_heap *heap, const tw_type *type, void *values, uint32_t count);

/// Marks the containers in an array of values as kept. One that is kept already has two owners, and
/// the second gets a copy.
void tw_heap_keep(tw_heap *heap, const tw_type *type, void *values, uint32_t count);

/// Brings all that an array of values holds into the processor's cache, and changes nothing. For
/// nested containers that is several times quicker than meeting them one by one.
void tw_heap_prefetch(tw_heap *heap, const tw_type *type, const void *values, uint32_t count);

/// Frees the blocks that are not kept, and takes the marks off the rest.
void tw_heap_sweep(tw_heap *heap);

/// For a world that falls asleep: the next sweep shelves the blocks that were kept for it.
void tw_heap_shelve(tw_heap *heap, uint32_t keeper, tw_sleeper sleeper);

/// For a world that wakes. One that did not sleep is ignored.
void tw_heap_unshelve(tw_heap *heap, uint32_t keeper);

/// Marks every block as kept, or none, around a snapshot of a step that has yet to mark its own.
void tw_heap_mark_all(tw_heap *heap, bool is_kept);

/// A snapshot holds only the blocks that are kept or shelved.
void tw_heap_save(const tw_heap *heap, tw_buffer *buffer);
void tw_heap_load(tw_heap *heap, tw_reader *reader);

void tw_heap_free(tw_heap *heap);

/// Checks the blocks and their lists, and names the first thing that is wrong.
bool tw_heap_validate(const tw_heap *heap, tw_failure *failure);

typedef struct tw_kept_check {
    const tw_heap *heap;
    uint32_t keeper;
    bool *is_met; ///< By block. It starts all false.
    tw_failure *failure;
} tw_kept_check;

/// Between steps, checks that each container in an array of values has a block to itself, which is
/// kept or shelved for this keeper.
bool tw_heap_validate_kept(const tw_kept_check *check, const tw_type *type, const void *values,
                           uint32_t count);

/// Where this thread's containers are: its game's heap, or NULL.
extern _Thread_local tw_heap *tw_thread_heap;
