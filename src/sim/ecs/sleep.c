// A step's end looks only at the worlds that are awake, so a kept scene that nothing touches takes
// none of its time.
//
// Whatever may write to a world, or to a container in it, wakes it. It falls asleep once steps have
// passed in which nothing did. A step's end would change nothing in a sleeping world, so which ones
// are awake is no part of the state.
#include "sim/ecs/internal.h"

static uint32_t count_awake_before(const tw_store *store, uint32_t index) {
    uint32_t low = 0;
    for (uint32_t high = store->awake_worlds.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (store->awake_worlds.items[middle]->index < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

tw_world *tw_store_awake_world(const tw_store *store, uint32_t nth) {
    return nth < store->awake_worlds.count ? store->awake_worlds.items[nth] : NULL;
}

void tw_wake_world(tw_world *world) {
    tw_store *store = world->store;
    if (world->quiet_steps == TW_STEPS_TO_SLEEP) {
        uint32_t at = count_awake_before(store, world->index);
        *TW_INSERT(store->awake_worlds, at) = world;
        tw_heap_unshelve(&store->heap, world->directory.number);
    }
    world->quiet_steps = 0;
}

void tw_let_worlds_sleep(tw_store *store) {
    uint32_t kept = 0;
    for (uint32_t w = 0; w < store->awake_worlds.count; w++) {
        tw_world *world = store->awake_worlds.items[w];
        world->quiet_steps++;
        // A write to a cached column wakes nothing, so a world's last step awake has none.
        for (uint32_t i = 0; world->quiet_steps == TW_STEPS_TO_SLEEP - 1 && i < world->tables.count;
             i++)
            tw_uncache_columns(world->tables.items[i]);
        if (world->quiet_steps < TW_STEPS_TO_SLEEP)
            store->awake_worlds.items[kept++] = world;
        else
            tw_heap_shelve(&store->heap, world->directory.number,
                           (tw_sleeper){world, tw_wake_world});
    }
    store->awake_worlds.count = kept;
}
