// The state's hash table; see sparse.h.
#include "sim/reflect/sparse.h"
#include "sim/reflect/engine_types.h"

#include "sim/tiles/map_store.h"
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

// ---- Slots -------------------------------------------------------------------------------------

static uint32_t home_of(const tw_sparse_view *view, tw_cell key) {
    return (uint32_t)tw_mix64((uint64_t)(uint32_t)key.y << 32 | (uint32_t)key.x) &
           (view->slot_count - 1);
}

static bool is_taken(const tw_sparse_view *view, uint32_t slot) {
    return view->slots[slot] - 1 < (uint32_t)view->count;
}

/// The slot that has `key`, or else the free one where it would go.
static uint32_t probe(const tw_sparse_view *view, tw_cell key) {
    uint32_t slot = home_of(view, key);
    for (int tries = 0; tries < view->count && is_taken(view, slot); tries++) {
        tw_cell held = view->keys[view->slots[slot] - 1];
        if (held.x == key.x && held.y == key.y)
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

/// Leaves the slots from a quarter to half full.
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

/// Knuth's algorithm R: what follows moves back, so that no probe stops short at the gap.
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

// ---- Adding and removing -----------------------------------------------------------------------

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

// ---- Tables of cells ---------------------------------------------------------------------------

static int first_in_block(int block) {
    const int most = TW_MAX_CELL / TW_BLOCK_SIDE + 1;
    return (block < -most ? -most : block > most ? most : block) * TW_BLOCK_SIDE;
}

tw_cell tw_sparse_cell_at(const tw_sparse_view *view, int index) {
    tw_cell block = view->keys[index / TW_BLOCK_CELLS];
    return (tw_cell){first_in_block(block.x) + index % TW_BLOCK_SIDE,
                     first_in_block(block.y) + index / TW_BLOCK_SIDE % TW_BLOCK_SIDE};
}

void tw_sparse_set_cell(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell cell,
                        const void *value) {
    size_t size = kind->list->element->size;
    bool is_blank = memcmp(value, kind->blank, size) == 0;
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    uint8_t *values = is_blank ? tw_sparse_find(&view, tw_block_of(cell))
                               : tw_sparse_ensure(kind, table, tw_block_of(cell));
    if (values)
        memcpy(values + tw_place_in_block(cell) * size, value, size);
    if (values && is_blank)
        tw_sparse_prune(kind, table, tw_block_of(cell));
}

tw_cell_tally tw_sparse_tally(const tw_sparse_kind *kind, const tw_sparse_ *table) {
    tw_sparse_view view = tw_sparse_view_of(kind, table);
    tw_cell_tally tally = {0};
    for (int i = 0; i < view.count * TW_BLOCK_CELLS; i++)
        if (memcmp(view.values + (size_t)i * view.value_size, kind->blank, view.value_size) != 0)
            tw_tally_cell(&tally, tw_sparse_cell_at(&view, i));
    return tally;
}

tw_cell_tally tw_sparse_move_cells(const tw_sparse_kind *kind, tw_sparse_ *table, tw_cell shift,
                                   tw_cell_range kept) {
    tw_sparse_view old = tw_sparse_view_of(kind, table);
    tw_cell_tally dropped = {0};
    *table = (tw_sparse_){0};
    for (int i = 0; i < old.count * TW_BLOCK_CELLS; i++) {
        const uint8_t *value = old.values + (size_t)i * old.value_size;
        if (memcmp(value, kind->blank, old.value_size) == 0)
            continue;
        tw_cell from = tw_sparse_cell_at(&old, i), to = {from.x + shift.x, from.y + shift.y};
        if (tw_cell_range_is_empty(tw_cell_range_common((tw_cell_range){to, to}, kept)))
            tw_tally_cell(&dropped, from);
        else
            tw_sparse_set_cell(kind, table, to, value);
    }
    return dropped;
}
