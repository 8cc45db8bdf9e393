// Checks the heap's invariants, for tests and fuzzers. A failure is a bug in the engine.
#include "sim/reflect/values.h"

/// Notes that a block has been met. False if there is none, or it was met before.
static bool claim(const tw_heap *heap, bool *is_met, uint32_t index) {
    if (index >= heap->blocks.count || is_met[index])
        return false;
    is_met[index] = true;
    return true;
}

static bool fits_its_memory(const tw_block *block) {
    if (block->type >= tw_registry_count() || !block->data || block->size_class >= TW_SIZE_CLASSES)
        return false;
    uint64_t size = (uint64_t)block->count * tw_registry_at(block->type)->type->size;
    return size < (uint64_t)1 << block->size_class;
}

/// `shelf` is the number of the shelf that the list is, or 0.
static bool check_list(const tw_heap *heap, const tw_block_indices *list, uint32_t shelf,
                       bool *is_met, tw_failure *failure) {
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t index = list->items[i];
        if (!claim(heap, is_met, index))
            return tw_fail(failure, "block %u is listed twice, or does not exist", index);
        const tw_block *block = &heap->blocks.items[index];
        if ((block->type == 0) != (list == &heap->free_blocks) ||
            block->is_shelved != (shelf != 0) || (shelf != 0 && block->keeper != shelf))
            return tw_fail(failure, "block %u is in the wrong list", index);
        if (shelf != 0 && !heap->shelves.items[shelf].sleeper.world)
            return tw_fail(failure, "block %u is shelved, and its world is awake", index);
        if (block->is_kept && (heap->is_swept || list != &heap->active_blocks))
            return tw_fail(failure, "block %u has a mark that a sweep should have cleared", index);
        if (block->type != 0 && !fits_its_memory(block))
            return tw_fail(failure, "block %u does not fit its memory", index);
        if (block->type != 0 && block->width != 0 && block->count % block->width != 0)
            return tw_fail(failure, "block %u is a grid with a short row", index);
    }
    return true;
}

bool tw_heap_validate(const tw_heap *heap, tw_failure *failure) {
    bool *is_met = TW_NEW_ARRAY(bool, heap->blocks.count);
    bool is_valid = check_list(heap, &heap->free_blocks, 0, is_met, failure) &&
                    check_list(heap, &heap->active_blocks, 0, is_met, failure);
    for (uint32_t i = 1; is_valid && i < heap->shelves.count; i++)
        is_valid = check_list(heap, &heap->shelves.items[i].blocks, i, is_met, failure);
    for (uint32_t i = 0; is_valid && i < heap->blocks.count; i++)
        is_valid = is_met[i] || tw_fail(failure, "block %u is in no list", i);
    tw_free(is_met);
    return is_valid;
}

static bool check_container(const tw_kept_check *check, const tw_type *type, tw_block_ handle) {
    if (handle.generation == 0)
        return true;
    const tw_block *block = tw_heap_find(check->heap, type, handle);
    if (!block || !(block->is_kept || block->is_shelved) || block->keeper != check->keeper)
        return tw_fail(check->failure, "a %s of the state is not kept with its world", type->name);
    if (!claim(check->heap, check->is_met, handle.index))
        return tw_fail(check->failure, "a %s shares block %u", type->name, handle.index);
    return tw_heap_validate_kept(check, tw_registry_at(block->type)->type, block->data,
                                 block->count);
}

bool tw_heap_validate_kept(const tw_kept_check *check, const tw_type *type, const void *values,
                           uint32_t count) {
    for (size_t i = 0; type->has_containers_ && i < count; i++) {
        const uint8_t *value = (const uint8_t *)values + i * type->size;
        if (type->kind >= TW_KIND_LIST && !check_container(check, type, *(const tw_block_ *)value))
            return false;
        for (int f = 0; f < type->field_count; f++) {
            const tw_field *field = &type->fields[f];
            uint32_t length = field->is_array ? tw_array_length(field) : 1;
            if (!tw_heap_validate_kept(check, field->type, value + field->offset, length))
                return false;
        }
    }
    return true;
}
