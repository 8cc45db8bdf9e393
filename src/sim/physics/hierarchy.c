// Remembering ancestors. See lineage.h.
#include "sim/physics/hierarchy.h"

#include "base/context.h"
#include "base/map.h"
#include "base/memory.h"
#include "sim/ecs/history.h"
#include <tickwork/physics/body.h>

enum {
    NEAR_ANCESTORS = 32
};

typedef struct tw_ancestors {
    uint64_t step; ///< Nothing is kept for the next, so no result depends on this cache.
    tw_map places; ///< In `items`, by entity index.
    TW_ARRAY(tw_inheritance) items;
    TW_ARRAY(tw_entity) path; ///< Those that wait for their parents to be worked out.
} tw_ancestors;

static void start_empty(const tw_world *world, tw_ancestors *known) {
    (void)world;
    (void)known;
}

static void release(tw_ancestors *known) {
    tw_map_free(&known->places);
    tw_free(known->items.items);
    tw_free(known->path.items);
}

TW_CACHE(tw_ancestors, start_empty, release);

static const tw_inheritance the_world = {
    .transform.scale = {1, 1}, .start.scale = {1, 1}, .on_body.scale = {1, 1}};

static uint64_t key_of(tw_entity entity) {
    uint64_t key = ((uint64_t)entity.index + 1) * 0x9e3779b97f4a7c15u;
    return key ^ key >> 32;
}

static tw_inheritance *recall(const tw_ancestors *known, tw_entity entity) {
    uint32_t place = tw_map_get(&known->places, key_of(entity));
    return place == TW_MISSING ? NULL : &known->items.items[place];
}

static const tw_inheritance *remember(tw_ancestors *known, tw_inheritance inheritance) {
    tw_inheritance *place = recall(known, inheritance.entity);
    if (!place) {
        tw_map_put(&known->places, key_of(inheritance.entity), known->items.count);
        place = TW_PUSH(known->items);
    }
    *place = inheritance;
    return place;
}

tw_lineage tw_lineage_anew(const tw_world *world) {
    tw_ancestors *known = tw_cache(world, tw_ancestors);
    if (known->items.count > 0)
        tw_map_clear(&known->places);
    known->items.count = 0;
    known->step =
        tw_context_current()->activity == TW_IN_STEP ? tw_context_current()->step : UINT64_MAX;
    return (tw_lineage){.world = world, .known = known};
}

tw_lineage tw_lineage_around(const tw_world *world, tw_entity entity) {
    tw_ancestors *known = tw_cache(world, tw_ancestors);
    if (known->step != tw_context_current()->step)
        return tw_lineage_anew(world);
    entity = tw_parent_of(world, entity);
    for (int i = 0; i < NEAR_ANCESTORS && !tw_is_none(entity); i++) {
        tw_inheritance *near = recall(known, entity);
        if (near)
            near->entity = (tw_entity){0};
        entity = tw_parent_of(world, entity);
    }
    return (tw_lineage){.world = world, .known = known};
}

static tw_inheritance descend(const tw_world *world, const tw_inheritance *parent,
                              tw_entity entity) {
    tw_inheritance child = *parent;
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

const tw_inheritance *tw_inheritance_above(const tw_lineage *lineage, tw_entity entity) {
    const tw_world *world = lineage->world;
    tw_ancestors *known = lineage->known;
    const tw_inheritance *above = &the_world;
    while (entity = tw_parent_of(world, entity), !tw_is_none(entity)) {
        const tw_inheritance *found = recall(known, entity);
        if (found && tw_same(found->entity, entity)) {
            above = found;
            break;
        }
        *TW_PUSH(known->path) = entity;
    }
    while (known->path.count > 0) {
        entity = known->path.items[--known->path.count];
        if (lineage->visit)
            lineage->visit(lineage->sim, entity, above);
        above = remember(known, descend(world, above, entity));
    }
    return above;
}

tw_inheritance tw_inheritance_of(const tw_lineage *lineage, tw_entity entity) {
    return descend(lineage->world, tw_inheritance_above(lineage, entity), entity);
}
