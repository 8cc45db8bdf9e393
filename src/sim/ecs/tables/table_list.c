// Keeps a list of tables sorted by key. The tables that a system makes are merged in as it ends.
#include "sim/ecs/internal.h"
#include <string.h>

static void reserve(tw_table_list *list, size_t count) {
    if (count <= list->capacity)
        return;
    TW_RESERVE(*list, count);
    list->keys = tw_realloc(list->keys, list->capacity, sizeof *list->keys);
}

void tw_table_list_free(tw_table_list *list) {
    tw_free(list->items);
    tw_free(list->keys);
}

void tw_table_list_add(tw_table_list *list, tw_table *table) {
    if (list->waiting == 0)
        *TW_PUSH(table->world->store->unsettled_lists) = list;
    reserve(list, (size_t)list->count + list->waiting + 1);
    list->items[list->count + list->waiting++] = table;
}

static int by_key(const void *a, const void *b, const void *user) {
    (void)user;
    return (*(tw_table *const *)a)->key < (*(tw_table *const *)b)->key ? -1 : 1;
}

/// How many of these sorted keys are below `key`.
static uint32_t count_before(const uint64_t *keys, uint32_t count, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tw_table_list_settle(tw_table_list *list) {
    uint32_t old_count = list->count;
    uint32_t new_count = list->waiting;
    // The newcomers are sorted in the room past the end, and merged in from the last.
    reserve(list, old_count + 2 * (size_t)new_count);
    tw_table **items = list->items;
    tw_table **newcomers = items + old_count + new_count;
    memcpy(newcomers, items + old_count, new_count * sizeof(tw_table *));
    tw_sort_bytes(newcomers, (int)new_count, sizeof(tw_table *), by_key, NULL);
    list->count += new_count;
    list->waiting = 0;
    for (; new_count > 0; new_count--) {
        tw_table *last = newcomers[new_count - 1];
        uint32_t at = count_before(list->keys, old_count, last->key);
        memmove(items + at + new_count, items + at, (old_count - at) * sizeof(tw_table *));
        memmove(list->keys + at + new_count, list->keys + at, (old_count - at) * sizeof(uint64_t));
        items[at + new_count - 1] = last;
        list->keys[at + new_count - 1] = last->key;
        old_count = at;
    }
}

bool tw_table_list_prune(tw_table_list *list) {
    uint32_t total = list->count + list->waiting, kept = 0, settled = 0;
    for (uint32_t i = 0; i < total; i++) {
        if (list->items[i]->is_reclaimed)
            continue;
        list->keys[kept] = list->items[i]->key;
        list->items[kept++] = list->items[i];
        settled += i < list->count;
    }
    list->count = settled;
    list->waiting = kept - settled;
    return kept < total;
}
