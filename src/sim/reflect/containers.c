// What lists, grids, maps, strings and `tw_any` do with their blocks in the heap. A game's mistake
// is logged once, and the call then gives something harmless.
#include "base/context.h"
#include "sim/reflect/values.h"
#include <assert.h>

/// The heap of this thread's game; or NULL, logged once.
static tw_heap *this_heap(const tw_type *type) {
    const tw_context *context = tw_context_current();
    if (!context)
        tw_mistake("ecs",
                   "a %s cannot be used while no game is running on this thread; fill it in an "
                   "enter hook, or between steps call tw_game_select first",
                   type->name);
    return context ? tw_thread_heap : NULL;
}

/// The container's block, or NULL. The caller may change it, so this wakes a shelved one's world.
static tw_block *use_block(const tw_heap *heap, const tw_type *type, tw_block_ handle) {
    if (!heap || handle.generation == 0)
        return NULL;
    tw_block *block = tw_heap_find(heap, type, handle);
    if (block && block->is_shelved) {
        tw_sleeper sleeper = heap->shelves.items[block->keeper].sleeper;
        sleeper.wake(sleeper.world);
        assert(!block->is_shelved);
    } else if (!block) {
        tw_mistake("ecs",
                   "a %s has lost its contents, since no component held it when a step ended: "
                   "is it in a static variable, or in a field that is left off its list?",
                   type->name);
    }
    return block;
}

/// Every use of a container comes here, so the usual case is kept short.
TW_ALWAYS_INLINE static inline tw_contents contents_of(const tw_type *type, tw_block_ handle) {
    const tw_block *block =
        tw_context_current() ? tw_heap_find(tw_thread_heap, type, handle) : NULL;
    if (block ? block->is_shelved : handle.generation != 0)
        block = use_block(this_heap(type), type, handle);
    return tw_block_contents(type, block);
}

/// Something harmless for the caller to read and write, after a mistake.
static void *stand_in(const tw_type *type) {
    static _Thread_local max_align_t spare[256];
    return tw_context_current() ? tw_scratch_bytes(1, type->size) : memset(spare, 0, sizeof spare);
}

/// The container's block, which is made if need be; or NULL if it may not change now.
static tw_block *open_block(const tw_type *type, tw_block_ *handle) {
    tw_heap *heap = this_heap(type);
    if (!heap)
        return NULL;
    if (!use_block(heap, type, *handle))
        *handle = tw_heap_make(heap, type->element);
    tw_block *block = &heap->blocks.items[handle->index];
    if (!block->is_kept)
        return block;
    tw_mistake("ecs", "a %s of the game's state can only be changed in a step", type->name);
    return NULL;
}

static uint8_t *element_at(const tw_type *type, const tw_block *block, size_t index) {
    return block->data + index * type->element->size;
}

static bool is_in_range(const tw_type *type, int index, uint32_t count) {
    if ((uint32_t)index < count)
        return true;
    tw_mistake("ecs", "an index is %s a %s", index < 0 ? "below the start of" : "past the end of",
               type->name);
    return false;
}

int tw_block_count_(const tw_type *type, tw_block_ handle) {
    return (int)contents_of(type, handle).count;
}

void *tw_block_data_(const tw_type *type, tw_block_ handle) {
    return contents_of(type, handle).data;
}

void tw_block_clone_(const tw_type *type, tw_block_ *handle) {
    tw_heap_clone(this_heap(type), type, handle, 1);
}

// ---- Lists -------------------------------------------------------------------------------------

void *tw_list_at_(const tw_type *type, tw_block_ handle, int index) {
    tw_contents list = contents_of(type, handle);
    return is_in_range(type, index, list.count) ? list.data + (size_t)index * list.type->size
                                                : stand_in(type->element);
}

/// Room for one more element, or NULL.
static uint8_t *open_gap(const tw_type *type, tw_block_ *handle, int index) {
    tw_block *block = open_block(type, handle);
    if (!block || !is_in_range(type, index, block->count + 1) ||
        !tw_heap_reserve(tw_thread_heap, block, (size_t)block->count + 1))
        return NULL;
    tw_open_gap(block->data, block->count++, (uint32_t)index, type->element->size);
    return element_at(type, block, (size_t)index);
}

void *tw_list_insert_(const tw_type *type, tw_block_ *handle, int index, const void *value) {
    uint8_t *gap = open_gap(type, handle, index);
    if (!gap)
        return stand_in(type->element);
    tw_value_copy(tw_thread_heap, gap, (tw_value){type->element, value});
    return gap;
}

void tw_list_remove_(const tw_type *type, tw_block_ handle, int index) {
    tw_block *block = open_block(type, &handle);
    if (block && is_in_range(type, index, block->count))
        memmove(element_at(type, block, (size_t)index), element_at(type, block, (size_t)index + 1),
                (size_t)(--block->count - (uint32_t)index) * type->element->size);
}

void tw_list_resize_(const tw_type *type, tw_block_ *handle, int count) {
    if (count <= 0 && handle->generation == 0)
        return;
    tw_block *block = open_block(type, handle);
    if (block)
        tw_heap_resize(tw_thread_heap, block, count > 0 ? (size_t)count : 0);
}

void tw_list_sort_(const tw_type *type, tw_block_ handle,
                   int (*compare)(const void *a, const void *b, const void *user),
                   const void *user) {
    const tw_block *block = open_block(type, &handle);
    if (block)
        tw_sort_bytes(block->data, (int)block->count, type->element->size, compare, user);
}

// ---- Grids -------------------------------------------------------------------------------------

int tw_grid_width_(const tw_type *type, tw_block_ handle) {
    return (int)contents_of(type, handle).width;
}

void *tw_grid_at_(const tw_type *type, tw_block_ handle, int x, int y) {
    tw_contents grid = contents_of(type, handle);
    uint64_t index = (uint64_t)(uint32_t)y * grid.width + (uint32_t)x;
    if ((uint32_t)x < grid.width && index < grid.count)
        return grid.data + (size_t)index * grid.type->size;
    tw_mistake("ecs", "a cell is outside a %s", type->name);
    return stand_in(type->element);
}

void tw_grid_resize_(const tw_type *type, tw_block_ *handle, int width, int height) {
    if (!open_block(type, handle))
        return;
    tw_contents old = contents_of(type, *handle);
    tw_block_ resized = {0};
    tw_block *block = open_block(type, &resized);
    uint64_t count = width > 0 && height > 0 ? (uint64_t)width * (uint64_t)height : 0;
    if (!tw_heap_resize(tw_thread_heap, block, count > UINT32_MAX ? UINT32_MAX : (size_t)count))
        return;
    block->width = count > 0 ? (uint32_t)width : 0;
    size_t row_size =
        (size_t)(old.width < block->width ? old.width : block->width) * old.type->size;
    for (size_t y = 0; y * old.width < old.count && y * block->width < count; y++)
        memcpy(element_at(type, block, y * block->width), old.data + y * old.width * old.type->size,
               row_size);
    *handle = resized;
}

void tw_grid_fill_(const tw_type *type, tw_block_ handle, const void *value) {
    if (!open_block(type, &handle))
        return;
    tw_contents grid = contents_of(type, handle);
    for (size_t i = 0; i < grid.count; i++)
        tw_value_copy(tw_thread_heap, grid.data + i * grid.type->size,
                      (tw_value){grid.type, value});
}

// ---- Maps --------------------------------------------------------------------------------------
//
// A map is a list of entries, each a key and a value, that is sorted by key.

typedef struct map_place {
    int index;      ///< Of the key, or where it would go.
    uint8_t *value; ///< NULL if it is not there.
} map_place;

static map_place search(const tw_type *type, tw_block_ handle, const void *key) {
    tw_contents map = contents_of(type, handle);
    const tw_field *fields = map.type->fields;
    uint32_t low = 0;
    for (uint32_t high = map.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint8_t *entry = map.data + (size_t)middle * map.type->size;
        int order = tw_compare_values(tw_thread_heap, fields[0].type, entry, key);
        if (order == 0)
            return (map_place){(int)middle, entry + fields[1].offset};
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return (map_place){(int)low, NULL};
}

void *tw_map_find_(const tw_type *type, tw_block_ handle, const void *key) {
    return search(type, handle, key).value;
}

void *tw_map_insert_(const tw_type *type, tw_block_ *handle, const void *key, const void *value) {
    const tw_field *fields = type->element->fields;
    map_place place = search(type, *handle, key);
    if (place.value && !value)
        return place.value;
    uint8_t *entry = !place.value               ? open_gap(type, handle, place.index)
                     : open_block(type, handle) ? place.value - fields[1].offset
                                                : NULL;
    if (!entry)
        return stand_in(fields[1].type);
    if (!place.value)
        tw_value_copy(tw_thread_heap, entry, (tw_value){fields[0].type, key});
    tw_value_copy(tw_thread_heap, entry + fields[1].offset, (tw_value){fields[1].type, value});
    return entry + fields[1].offset;
}

bool tw_map_remove_(const tw_type *type, tw_block_ handle, const void *key) {
    map_place place = search(type, handle, key);
    if (place.value)
        tw_list_remove_(type, handle, place.index);
    return place.value != NULL;
}

// ---- Strings -----------------------------------------------------------------------------------

static TW_PRINTF_(3, 0) void write_text(tw_string *string, bool appends, const char *format,
                                        va_list arguments) {
    const tw_type *type = TW_TYPE(tw_string);
    tw_block *block = open_block(type, &string->block_);
    if (!block)
        return;
    const char *text = tw_format_list(format, arguments);
    size_t start = appends ? block->count : 0;
    size_t length = strlen(text);
    if (tw_heap_reserve(tw_thread_heap, block, start + length)) {
        memcpy(block->data + start, text, length + 1);
        block->count = (uint32_t)(start + length);
    }
}

tw_string tw_string_make(const char *format, ...) {
    tw_string string = {0};
    va_list arguments;
    va_start(arguments, format);
    write_text(&string, false, format, arguments);
    va_end(arguments);
    return string;
}

void tw_string_set(tw_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(string, false, format, arguments);
    va_end(arguments);
}

void tw_string_append(tw_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(string, true, format, arguments);
    va_end(arguments);
}

const char *tw_string_text(tw_string string) {
    return tw_block_data_(TW_TYPE(tw_string), string.block_);
}

int tw_string_length(tw_string string) {
    return tw_block_count_(TW_TYPE(tw_string), string.block_);
}

// ---- Values of any type ------------------------------------------------------------------------

tw_any tw_any_make(tw_value value) {
    tw_any any = {0};
    if (value.type)
        tw_list_insert_(&(tw_type){.name = "tw_any", .element = value.type}, &any.block_, 0,
                        value.data);
    return any;
}

tw_value tw_any_value(tw_any any) {
    tw_contents contents = contents_of(TW_TYPE(tw_any), any.block_);
    return (tw_value){contents.type, contents.type ? contents.data : NULL};
}

void *tw_any_data_(tw_any any, const tw_type *type) {
    tw_contents contents = contents_of(TW_TYPE(tw_any), any.block_);
    return contents.type && contents.type->index_ == type->index_ ? contents.data : NULL;
}
