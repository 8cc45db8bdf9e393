// The slots that handles lead to, and their entities' births. A birth number is for ties that
// should go by age, which handles cannot tell, since slots are used again.
#include "sim/ecs/internal.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_STRUCT(tw_birth, number);

void tw_reserve_slots(tw_store *store, size_t count) {
    if (count <= store->slots.capacity)
        return;
    TW_RESERVE(store->slots, count);
    store->births = tw_realloc(store->births, store->slots.capacity, sizeof *store->births);
}

bool tw_is_alive(const tw_world *world, tw_entity entity) {
    return tw_slot_of(world, entity) != NULL;
}

tw_world *tw_world_holding(const tw_store *store, tw_entity entity) {
    if (entity.index >= store->slots.count)
        return NULL;
    const tw_entity_slot *slot = &store->slots.items[entity.index];
    bool is_alive = slot->generation == entity.generation && slot->table != TW_SLOT_FREE;
    return is_alive ? tw_slot_target(store, slot)->world : NULL;
}

const char *tw_why_not_alive(const tw_world *world, tw_entity entity) {
    if (!world)
        return "is looked for in a NULL world";
    if (tw_is_none(entity) || entity.index >= world->store->slots.count)
        return "was never spawned";
    return tw_world_holding(world->store, entity) ? "is in another world" : "has been removed";
}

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
