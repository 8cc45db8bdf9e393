// Resolves entities against their ancestors without recursion, through a cache of each world.
#include "sim/physics/hierarchy.h"
#include "base/context.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "sim/ecs/history.h"

typedef struct tw_ancestors {
    uint64_t step; ///< Nothing is kept for the next, so no result depends on this cache.
    tw_map places; ///< In `items`, by entity index.
    TW_ARRAY(tw_hierarchy_node) items;
    TW_ARRAY(tw_entity) path; ///< Those that wait for their parents to be worked out.
} tw_ancestors;

static void release(tw_ancestors *cache) {
    tw_map_free(&cache->places);
    tw_free(cache->items.items);
    tw_free(cache->path.items);
}

TW_CACHE(tw_ancestors, tw_start_empty, release);

static const tw_hierarchy_node the_world = {
    .transform.scale = {1, 1}, .start.scale = {1, 1}, .on_body.scale = {1, 1}};

static tw_hierarchy_node *find_cached(const tw_ancestors *cache, tw_entity entity) {
    uint32_t place = tw_map_get(&cache->places, tw_mix64(entity.index + 1));
    return place == TW_MISSING ? NULL : &cache->items.items[place];
}

static const tw_hierarchy_node *put_cached(tw_ancestors *cache, tw_hierarchy_node node) {
    tw_hierarchy_node *place = find_cached(cache, node.entity);
    if (!place) {
        tw_map_put(&cache->places, tw_mix64(node.entity.index + 1), cache->items.count);
        place = TW_PUSH(cache->items);
    }
    *place = node;
    return place;
}

tw_hierarchy tw_hierarchy_begin(const tw_world *world) {
    tw_ancestors *cache = tw_cache(world, tw_ancestors);
    if (cache->items.count > 0)
        tw_map_clear(&cache->places);
    cache->items.count = 0;
    cache->step =
        tw_context_current()->activity == TW_IN_STEP ? tw_context_current()->step : UINT64_MAX;
    return (tw_hierarchy){.world = world, .cache = cache};
}

tw_hierarchy tw_hierarchy_begin_near(const tw_world *world, tw_entity entity) {
    const int near_ancestors = 32;
    tw_ancestors *cache = tw_cache(world, tw_ancestors);
    if (cache->step != tw_context_current()->step)
        return tw_hierarchy_begin(world);
    entity = tw_parent_of(world, entity);
    for (int i = 0; i < near_ancestors && !tw_is_none(entity); i++) {
        tw_hierarchy_node *near = find_cached(cache, entity);
        if (near)
            near->entity = (tw_entity){0}; // So that it is resolved again.
        entity = tw_parent_of(world, entity);
    }
    return (tw_hierarchy){.world = world, .cache = cache};
}

/// The node of `entity`, given its parent's.
static tw_hierarchy_node descend(const tw_world *world, const tw_hierarchy_node *parent,
                                 tw_entity entity) {
    tw_hierarchy_node child = *parent;
    child.entity = entity;
    const tw_transform *own = tw_get(world, entity, tw_transform);
    if (!own)
        return child;
    const tw_last_transform *last = tw_get(world, entity, tw_last_transform);
    bool is_root = tw_is_none(parent->entity);
    child.transform = is_root ? *own : tw_transform_combine(parent->transform, *own);
    child.start = is_root ? last->transform : tw_transform_combine(parent->start, last->transform);
    child.has_jumped = parent->has_jumped || !last->is_known;
    if (tw_has(world, entity, tw_body)) {
        child.body = entity;
        child.on_body = (tw_transform){.scale = own->scale};
    } else if (!tw_is_none(parent->body)) {
        child.on_body = tw_transform_combine(parent->on_body, *own);
    }
    return child;
}

const tw_hierarchy_node *tw_hierarchy_parent(const tw_hierarchy *hierarchy, tw_entity entity) {
    const tw_world *world = hierarchy->world;
    tw_ancestors *cache = hierarchy->cache;
    const tw_hierarchy_node *above = &the_world;
    while (entity = tw_parent_of(world, entity), !tw_is_none(entity)) {
        const tw_hierarchy_node *found = find_cached(cache, entity);
        if (found && tw_same(found->entity, entity)) {
            above = found;
            break;
        }
        *TW_PUSH(cache->path) = entity;
    }
    while (cache->path.count > 0) {
        entity = cache->path.items[--cache->path.count];
        if (hierarchy->visit)
            hierarchy->visit(hierarchy->sim, entity, above);
        above = put_cached(cache, descend(world, above, entity));
    }
    return above;
}

tw_hierarchy_node tw_hierarchy_resolve(const tw_hierarchy *hierarchy, tw_entity entity) {
    return descend(hierarchy->world, tw_hierarchy_parent(hierarchy, entity), entity);
}
