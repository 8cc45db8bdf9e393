// Keeps the memory of reclaimed tables for the next ones, in a free list for each size. A game
// whose entities keep finding new sets of components then goes on without allocating.
#include "sim/ecs/tables/storage.h"

void *tw_pool_take(tw_pool *pool, size_t size) {
    uint32_t index = tw_map_get(&pool->list_by_size, tw_mix64(size));
    tw_free_list *list = index != TW_MISSING ? &pool->lists.items[index] : NULL;
    return list && list->count > 0 ? list->items[--list->count] : tw_realloc(NULL, 1, size);
}

void tw_pool_give(tw_pool *pool, void *memory, size_t size) {
    uint32_t index = tw_map_get(&pool->list_by_size, tw_mix64(size));
    if (index == TW_MISSING) {
        index = pool->lists.count;
        tw_map_put(&pool->list_by_size, tw_mix64(size), index);
        *TW_PUSH(pool->lists) = (tw_free_list){0};
    }
    *TW_PUSH(pool->lists.items[index]) = memory;
}

void tw_pool_free(tw_pool *pool) {
    for (uint32_t i = 0; i < pool->lists.count; i++) {
        tw_free_list *list = &pool->lists.items[i];
        while (list->count > 0)
            tw_free(list->items[--list->count]);
        tw_free(list->items);
    }
    tw_free(pool->lists.items);
    tw_map_free(&pool->list_by_size);
    *pool = (tw_pool){0};
}
