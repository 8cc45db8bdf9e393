#include "sim/ecs/births.h"

#include "sim/reflect/engine_types.h"

TW_ENGINE_STRUCT(tw_birth, number);

static int by_birth(const void *a, const void *b, const void *births) {
    uint32_t x = ((const uint32_t *)births)[*(const uint32_t *)a];
    uint32_t y = ((const uint32_t *)births)[*(const uint32_t *)b];
    return (x > y) - (x < y);
}

uint32_t tw_rank_births(const tw_store *store, uint32_t *ranks) {
    TW_ARRAY(uint32_t) live = {0};
    for (uint32_t slot = 1; slot < store->slots.count; slot++)
        if (store->slots.items[slot].table != TW_SLOT_FREE)
            *TW_PUSH(live) = slot;
    tw_sort(live.items, (int)live.count, by_birth, store->births);
    for (uint32_t i = 0; i < live.count; i++)
        ranks[live.items[i]] = i + 1;
    tw_free(live.items);
    return live.count;
}
