// `tw_cache`: data that a game derives from a world, built on first use and released by a restore.
#include "sim/ecs/internal.h"
#include <string.h>

struct tw_cached {
    struct tw_cached *next;
    const tw_cache_desc *desc;
    bool is_built;
    _Alignas(max_align_t) uint8_t data[];
};

static struct tw_cached *find(const tw_world *world, const tw_cache_desc *desc) {
    // A cache is no part of the state, so even a const world may build one.
    struct tw_cached **link = &world->store->worlds.items[world->index]->caches;
    // A cache that a header declares has a description in each file, so names are compared too.
    while (*link && (*link)->desc != desc &&
           ((*link)->desc->size != desc->size || strcmp((*link)->desc->name, desc->name) != 0))
        link = &(*link)->next;
    if (!*link) {
        *link = tw_alloc(1, sizeof **link + desc->size);
        (*link)->desc = desc;
    }
    return *link;
}

static void release(struct tw_cached *cached) {
    if (!cached->is_built)
        return;
    cached->is_built = false;
    cached->desc->release(cached->data);
    memset(cached->data, 0, cached->desc->size);
}

void *tw_cache_get(const tw_world *world, const tw_cache_desc *desc) {
    struct tw_cached *cached = find(world, desc);
    world->context->last_cache = desc->name;
    if (!cached->is_built) {
        cached->is_built = true;
        desc->build(world, cached->data);
    }
    return cached->data;
}

void tw_cache_invalidate(const tw_world *world, const tw_cache_desc *desc) {
    release(find(world, desc));
}

void tw_world_drop_caches(tw_world *world, bool for_good) {
    for (struct tw_cached *cached = world->caches; cached; cached = cached->next)
        release(cached);
    while (for_good && world->caches) {
        struct tw_cached *next = world->caches->next;
        tw_free(world->caches);
        world->caches = next;
    }
}

void tw_store_drop_caches(tw_store *store) {
    for (uint32_t i = 0; i < store->worlds.count; i++)
        tw_world_drop_caches(store->worlds.items[i], false);
}
