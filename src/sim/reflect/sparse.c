// Finding, adding and removing the keys of a sparse table, by open addressing.
#include "sim/reflect/sparse.h"

#include <assert.h>
#include <string.h>

TW_ENGINE_LIST(, tw_sparse_keys_, tw_cell);
TW_ENGINE_LIST(, tw_sparse_slots_, uint32_t);
#define KEYS TW_TYPE(tw_sparse_keys_)
#define SLOTS TW_TYPE(tw_sparse_slots_)

tw_sparse_view tw_sparse_view_of(const tw_sparse_kind *kind, const tw_sparse_ *table) {
    size_t value_size = kind->list->element->size;
    tw_sparse_view view = {.value_size = value_size, .key_size = value_size * (size_t)kind->stride};
    int count = tw_block_count_(KEYS, table->keys);
    if (count == 0)
        return view;
    uint32_t slot_count = (uint32_t)tw_block_count_(SLOTS, table->slots);
    if (slot_count <= (uint32_t)count || (slot_count & (slot_count - 1)) != 0 ||
        tw_block_count_(kind->list, table->values) != (int64_t)count * kind->stride)
        return view;
    view.keys = tw_block_data_(KEYS, table->keys);
    view.slots = tw_block_data_(SLOTS, table->slots);
    view.values = tw_block_data_(kind->list, table->values);
    view.count = count;
    view.slot_count = slot_count;
    return view;
}

static uint32_t home_of(const tw_sparse_view *view, tw_cell key) {
    assert(view->slot_count > (uint32_t)view->count);
    assert((view->slot_count & (view->slot_count - 1)) == 0);
    return (uint32_t)tw_hash_cell(key) & (view->slot_count - 1);
}

static bool is_taken(const tw_sparse_view *view, uint32_t slot) {
    return view->slots[slot] - 1 < (uint32_t)view->count;
}

/// The slot that has `key`, or else the free one where it would go.
static uint32_t probe(const tw_sparse_view *view, tw_cell key) {
    uint32_t slot = home_of(view, key);
    for (int tries = 0; tries < view->count && is_taken(view, slot); tries++) {
        if (tw_same_cell(view->keys[view->slots[slot] - 1], key))
            break;
        slot = (slot + 1) & (view->slot_count - 1);
    }
    return slot;
}

void *tw_sparse_find(const tw_sparse_view *view, tw_cell key) {
    if (view->count == 0)
        return NULL;
    uint32_t slot = probe(view, key);
    return is_taken(view, slot) ? view->values + (view->slots[slot] - 1) * view->key_size : NULL;
}

/// Rebuilds the slots for `count` keys, leaving them from a quarter to half full.
static void rehash(const tw_sparse_kind *kind, tw_sparse_ *table, int count) {
    int slot_count = 4;
    while (slot_count < 2 * count)
        slot_count *= 2;
    table->slots = (tw_block_){0};
    tw_list_resize_(SLOTS, &table->slots, slot_count);
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    for (int i = 0; i < view.count; i++)
        view.slots[probe(&view, view.keys[i])] = (uint32_t)i + 1;
}

/// Knuth's algorithm R: the entries after the gap move back, so that no probe stops short.
static void free_slot(const tw_sparse_view *view, uint32_t gap) {
    const uint32_t mask = view->slot_count - 1;
    uint32_t slot = (gap + 1) & mask;
    for (int tries = 0; tries < view->count && is_taken(view, slot); tries++) {
        uint32_t home = home_of(view, view->keys[view->slots[slot] - 1]);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            view->slots[gap] = view->slots[slot];
            gap = slot;
        }
        slot = (slot + 1) & mask;
    }
    view->slots[gap] = 0;
}

void *tw_sparse_ensure(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key) {
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    uint8_t *values = tw_sparse_find(&view, key);
    if (values)
        return values;
    if (view.count == 0)
        *table = (tw_sparse_){0};
    int count = view.count + 1;
    tw_list_resize_(kind->list, &table->values, count * kind->stride);
    if (tw_block_count_(kind->list, table->values) != count * kind->stride)
        return NULL;
    bool has_room = 2 * (uint32_t)count <= view.slot_count;
    if (has_room)
        view.slots[probe(&view, key)] = (uint32_t)count;
    tw_list_insert_(KEYS, &table->keys, view.count, &key);
    if (!has_room)
        rehash(kind, table, count);

    values = tw_list_at_(kind->list, table->values, view.count * kind->stride);
    for (size_t at = 0; at < view.key_size; at += view.value_size)
        memcpy(values + at, kind->blank, view.value_size);
    return values;
}

void tw_sparse_prune(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell key) {
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    uint8_t *values = tw_sparse_find(&view, key);
    if (!values)
        return;
    for (size_t at = 0; at < view.key_size; at += view.value_size)
        if (memcmp(values + at, kind->blank, view.value_size) != 0)
            return;
    uint32_t slot = probe(&view, key);
    int last = view.count - 1, index = (int)view.slots[slot] - 1;
    assert(index >= 0 && index <= last);
    if (last == 0) {
        *table = (tw_sparse_){0};
        return;
    }
    free_slot(&view, slot);
    if (index != last) {
        view.slots[probe(&view, view.keys[last])] = (uint32_t)index + 1;
        *(tw_cell *)tw_list_at_(KEYS, table->keys, index) = view.keys[last];
        memcpy(values, view.values + (size_t)last * view.key_size, view.key_size);
    }
    tw_list_resize_(KEYS, &table->keys, last);
    tw_list_resize_(kind->list, &table->values, last * kind->stride);
    if (8 * (uint32_t)last < view.slot_count)
        rehash(kind, table, last);
}
