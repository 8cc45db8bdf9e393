#include "sim/ecs/spares.h"

/// The map wants mixed keys, and sizes are mostly multiples of eight.
static uint64_t key_of(size_t size) {
    uint64_t product = size * (uint64_t)0x9e3779b97f4a7c15U;
    return product ^ product >> 32;
}

void *tw_spares_take(tw_spares *spares, size_t size) {
    uint32_t index = tw_map_get(&spares->pile_by_size, key_of(size));
    tw_spare_blocks *pile = index != TW_MISSING ? &spares->piles.items[index] : NULL;
    return pile && pile->count > 0 ? pile->items[--pile->count] : tw_realloc(NULL, 1, size);
}

void tw_spares_give(tw_spares *spares, void *memory, size_t size) {
    uint32_t index = tw_map_get(&spares->pile_by_size, key_of(size));
    if (index == TW_MISSING) {
        index = spares->piles.count;
        tw_map_put(&spares->pile_by_size, key_of(size), index);
        *TW_PUSH(spares->piles) = (tw_spare_blocks){0};
    }
    *TW_PUSH(spares->piles.items[index]) = memory;
}

void tw_spares_free(tw_spares *spares) {
    for (uint32_t i = 0; i < spares->piles.count; i++) {
        tw_spare_blocks *pile = &spares->piles.items[i];
        while (pile->count > 0)
            tw_free(pile->items[--pile->count]);
        tw_free(pile->items);
    }
    tw_free(spares->piles.items);
    tw_map_free(&spares->pile_by_size);
    *spares = (tw_spares){0};
}
