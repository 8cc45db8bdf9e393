#include "ecs/table_list.h"

#include "ecs/store.h"
#include <string.h>

void tw_table_list_add(tw_table_list *list, tw_table *table) {
    if (list->waiting == 0)
        *TW_PUSH(table->world->store->unsettled_lists) = list;
    TW_RESERVE(*list, (size_t)list->count + list->waiting + 1);
    list->items[list->count + list->waiting++] = table;
}

static int by_key(const void *a, const void *b, const void *user) {
    (void)user;
    return (*(tw_table *const *)a)->key < (*(tw_table *const *)b)->key ? -1 : 1;
}

/// How many of these sorted tables come before one with this key.
static uint32_t count_before(tw_table *const *tables, uint32_t count, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tables[middle]->key < key)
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
    TW_RESERVE(*list, old_count + 2 * (size_t)new_count);
    tw_table **items = list->items;
    tw_table **newcomers = items + old_count + new_count;
    memcpy(newcomers, items + old_count, new_count * sizeof(tw_table *));
    tw_sort_bytes(newcomers, (int)new_count, sizeof(tw_table *), by_key, NULL);
    list->count += new_count;
    list->waiting = 0;
    for (; new_count > 0; new_count--) {
        tw_table *last = newcomers[new_count - 1];
        uint32_t at = count_before(items, old_count, last->key);
        memmove(items + at + new_count, items + at, (old_count - at) * sizeof(tw_table *));
        items[at + new_count - 1] = last;
        old_count = at;
    }
}

void tw_table_list_prune(tw_table_list *list) {
    uint32_t kept = 0;
    uint32_t settled = 0;
    for (uint32_t i = 0; i < list->count + list->waiting; i++) {
        if (list->items[i]->is_reclaimed)
            continue;
        list->items[kept++] = list->items[i];
        settled += i < list->count;
    }
    list->count = settled;
    list->waiting = kept - settled;
}
