// Brings physics' records up to date with the components, by comparing each with physics' copy.
//
// A step passes over the archetypes that nothing has had the chance to write. That is no part of
// the state, so it must only save work: comparing such an archetype would have found no change.
// Hence whatever else changes an entity's records either reads it with `tw_get`, which marks its
// archetype as written, or has the next step compare everything.
#include "sim/physics/sync.h"
#include "base/memory.h"
#include "sim/ecs/archetypes.h"

static const tw_body no_body = {.kind = TW_STATIC};

void tw_sync_settings(tw_sim *sim, const tw_physics *settings, tw_entity holder) {
    tw_physics *old = &sim->state->settings;
    if (tw_same_bytes(old, settings, offsetof(tw_physics, never_sleeps) + 1) ||
        tw_is_faulty(sim->world, holder, "tw_physics", tw_settings_fault(settings)))
        return;
    *old = *settings;
    sim->meter = settings->pixels_per_meter;
    for (uint32_t body = 1; body < tw_record_count(sim, TW_BODY_RECORD); body++) {
        if (!sim->bodies[body].is_active)
            continue;
        tw_set_add(sim->mass_dirty, body);
        tw_wake_body(sim, body);
    }
}

// ---- One entity --------------------------------------------------------------------------------

TW_ALWAYS_INLINE static inline bool matches_body(const tw_body_copy *copy, tw_entity entity,
                                                 const tw_transform *transform, const tw_body *body,
                                                 bool has_parent) {
    return tw_same(copy->entity, entity) && copy->has_parent == has_parent &&
           tw_same_bytes(&copy->transform, transform, sizeof *transform) &&
           tw_same_body(&copy->body, body);
}

/// A chain never matches, as its copy lacks the handle of its points.
TW_ALWAYS_INLINE static inline bool matches_collider(const tw_collider_copy *copy, tw_entity entity,
                                                     uint32_t body, const tw_collider *collider) {
    return tw_same(copy->entity, entity) && copy->body == body &&
           tw_same_collider(&copy->collider, collider);
}

/// The slow path, for an entity that is new or has changed. A record under its index may be of an
/// entity that has since gone.
static uint32_t update_body(tw_sim *sim, const tw_body_copy *now, const tw_hierarchy_node *parent) {
    uint32_t body = tw_record_under(sim, TW_BODY_RECORD, now->entity);
    if (body == 0 || !tw_same(sim->body_copies[body].entity, now->entity)) {
        if (body != 0)
            tw_remove_body(sim, body);
        body = tw_sim_add_body(sim, now->entity);
    }
    tw_update_body(sim, body, now, parent);
    return body;
}

/// For a root, `parent` may be NULL.
static inline uint32_t sync_body(tw_sim *sim, tw_entity entity, const tw_transform *transform,
                                 const tw_body *now, const tw_hierarchy_node *parent) {
    uint32_t body = tw_record_under(sim, TW_BODY_RECORD, entity);
    bool has_parent = parent && !tw_is_none(parent->entity);
    if (matches_body(&sim->body_copies[body], entity, transform, now, has_parent) &&
        (!has_parent ||
         tw_same_bytes(&sim->bodies[body].parent, &parent->transform, sizeof *transform)))
        return body;
    return update_body(sim, &(tw_body_copy){entity, *transform, *now, has_parent}, parent);
}

static uint32_t update_collider(tw_sim *sim, tw_entity entity, uint32_t body,
                                const tw_collider *now, tw_pose pose) {
    uint32_t collider = tw_record_under(sim, TW_COLLIDER_RECORD, entity);
    const tw_collider_copy *copy = &sim->collider_copies[collider];
    if (collider == 0 || !tw_same(copy->entity, entity) || copy->body != body) {
        if (collider != 0)
            tw_remove_collider(sim, collider);
        collider = tw_sim_add_collider(sim, entity);
    }
    tw_update_collider(sim, collider, body, now, pose);
    return collider;
}

/// `pose` is NULL for a collider on its body's own entity.
static inline uint32_t sync_collider(tw_sim *sim, tw_entity entity, uint32_t body,
                                     const tw_collider *now, const tw_pose *pose) {
    uint32_t collider = tw_record_under(sim, TW_COLLIDER_RECORD, entity);
    if (matches_collider(&sim->collider_copies[collider], entity, body, now) &&
        (!pose || tw_same_bytes(&sim->colliders[collider].pose, pose, sizeof *pose)))
        return collider;
    return update_collider(sim, entity, body, now, pose ? *pose : tw_pose_at(tw_xy(0, 0)));
}

/// `body` and `collider` may each be NULL, but not both. The entity's ancestors have been synced.
/// Returns whether it has a body record of its own.
static bool sync_components(tw_sim *sim, tw_entity entity, const tw_transform *transform,
                            const tw_body *body, const tw_collider *collider,
                            const tw_hierarchy_node *parent) {
    if (body || tw_is_none(parent->body)) {
        uint32_t own = sync_body(sim, entity, transform, body ? body : &no_body, parent);
        if (collider)
            sync_collider(sim, entity, own, collider, NULL);
        return true;
    }
    uint32_t owner = tw_body_slot(sim, parent->body);
    tw_pose pose = tw_pose_from(tw_transform_combine(parent->on_body, *transform));
    if (owner != 0)
        sync_collider(sim, entity, owner, collider, &pose);
    return false;
}

/// The entity's transform by `tw_get`, which unlike its archetype knows what the running system has
/// added and dropped. It is NULL once the entity's removing hooks have begun, as they take its
/// records away.
static const tw_transform *present_transform(const tw_world *world, tw_entity entity) {
    return tw_is_dying(world, entity) ? NULL : tw_get(world, entity, tw_transform);
}

void tw_sync_body(tw_sim *sim, tw_entity entity, const tw_hierarchy_node *parent) {
    const tw_transform *transform = present_transform(sim->world, entity);
    const tw_body *body = tw_get(sim->world, entity, tw_body);
    if (transform && body)
        sync_body(sim, entity, transform, body, parent);
}

void tw_sync_new_collider(tw_sim *sim, tw_entity entity) {
    const tw_world *world = sim->world;
    const tw_collider *collider = tw_get(world, entity, tw_collider);
    if (!collider || !present_transform(world, entity))
        return;
    tw_hierarchy hierarchy = tw_hierarchy_begin_near(world, entity);
    tw_hierarchy_node own = tw_hierarchy_resolve(&hierarchy, entity);
    if (!tw_is_none(own.body) && !TW_HAS_WITH_TRANSFORM(world, own.body, tw_body)) {
        // A body far above has been dropped.
        hierarchy = tw_hierarchy_begin(world);
        own = tw_hierarchy_resolve(&hierarchy, entity);
    }
    tw_entity owner = tw_is_none(own.body) ? entity : own.body;
    const tw_body *body = tw_is_none(own.body) ? &no_body : tw_get(world, owner, tw_body);
    const tw_transform *transform = present_transform(world, owner);
    bool is_own = tw_same(owner, entity);
    tw_pose pose = is_own ? tw_pose_at(tw_xy(0, 0)) : tw_pose_from(own.on_body);
    if (!transform || tw_collider_fault(collider, pose) ||
        tw_body_fault(body,
                      is_own ? own.transform : tw_hierarchy_resolve(&hierarchy, owner).transform))
        return;
    bool is_spawned_asleep = body->is_asleep && tw_body_slot(sim, owner) == 0;
    uint32_t slot = sync_body(sim, owner, transform, body, tw_hierarchy_parent(&hierarchy, owner));
    update_collider(sim, entity, slot, collider, pose);
    if (is_spawned_asleep && body->kind == TW_DYNAMIC)
        tw_sleep_body(sim, slot);
}

// ---- All of them -------------------------------------------------------------------------------

/// Bodies are synced from the top down, since a dynamic one that keeps its place in the world
/// rewrites its transform, on which its descendants' places depend.
static tw_hierarchy begin_sync(tw_sim *sim) {
    tw_entity holder = tw_first(sim->world, tw_physics);
    if (!tw_is_none(holder))
        tw_sync_settings(sim, tw_get(sim->world, holder, tw_physics), holder);
    tw_hierarchy hierarchy = tw_hierarchy_begin(sim->world);
    hierarchy.visit = tw_sync_body;
    hierarchy.sim = sim;
    return hierarchy;
}

static void remove_stale_records(tw_sim *sim) {
    const tw_world *world = sim->world;
    for (uint32_t i = 1; i < tw_record_count(sim, TW_COLLIDER_RECORD); i++) {
        tw_entity entity = sim->collider_copies[i].entity;
        if (!tw_is_none(entity) && !TW_HAS_WITH_TRANSFORM(world, entity, tw_collider))
            tw_remove_collider(sim, i);
    }
    // A record that has no `tw_body` lasts for as long as it holds its entity's collider.
    for (uint32_t body = 1; body < tw_record_count(sim, TW_BODY_RECORD); body++) {
        tw_entity entity = sim->body_copies[body].entity;
        if (!tw_is_none(entity) && !TW_HAS_WITH_TRANSFORM(world, entity, tw_body) &&
            sim->collider_copies[tw_collider_slot(sim, entity)].body != body)
            tw_remove_body(sim, body);
    }
}

/// The holder of the state that was last marked as synced; or none, to have everything compared.
typedef tw_entity tw_physics_synced;

TW_CACHE(tw_physics_synced, tw_start_empty, NULL);

void tw_mark_synced(const tw_sim *sim) {
    tw_forget_writes_in(sim->world);
    *tw_cache(sim->world, tw_physics_synced) = sim->holder;
}

static bool was_written(const tw_archetype *archetype) {
    return tw_archetype_was_written(archetype, TW_TYPE(tw_transform)) ||
           tw_archetype_was_written(archetype, TW_TYPE(tw_body)) ||
           tw_archetype_was_written(archetype, TW_TYPE(tw_collider));
}

/// Entities mostly come in the order in which their records were made, so trying the slots after
/// `last` spares a search of the index. If those are the entity's and nothing has changed, `last`
/// moves on to them. `ends` has the lengths of the lists.
TW_ALWAYS_INLINE static inline bool matches_next(const tw_sim *sim, tw_entity_records *last,
                                                 tw_entity_records ends, tw_entity entity,
                                                 const tw_transform *transform, const tw_body *body,
                                                 const tw_collider *collider) {
    tw_entity_records next = {last->body + 1, last->collider + (collider != NULL)};
    if (next.body >= ends.body || next.collider >= ends.collider ||
        !matches_body(&sim->body_copies[next.body], entity, transform, body, false) ||
        (collider &&
         !matches_collider(&sim->collider_copies[next.collider], entity, next.body, collider)))
        return false;
    *last = next;
    return true;
}

/// For an archetype with no parents.
static void sync_roots(tw_sim *sim, const tw_archetype *archetype) {
    const tw_transform *transforms = tw_archetype_values(archetype, tw_transform);
    const tw_body *bodies = tw_archetype_values(archetype, tw_body);
    const tw_collider *colliders = tw_archetype_values(archetype, tw_collider);
    const tw_entity_records ends = {tw_record_count(sim, TW_BODY_RECORD),
                                    tw_record_count(sim, TW_COLLIDER_RECORD)};
    tw_entity_records last = {0};
    for (uint32_t row = 0; row < archetype->count; row++) {
        tw_entity entity = archetype->entities[row];
        const tw_body *body = bodies ? &bodies[row] : &no_body;
        const tw_collider *collider = colliders ? &colliders[row] : NULL;
        if (matches_next(sim, &last, ends, entity, &transforms[row], body, collider))
            continue;
        last.body = sync_body(sim, entity, &transforms[row], body, NULL);
        last.collider = collider ? sync_collider(sim, entity, last.body, collider, NULL) : 0;
    }
}

/// Returns how many of its entities are colliders on an ancestor's body.
static uint32_t sync_children(tw_sim *sim, const tw_hierarchy *hierarchy,
                              const tw_archetype *archetype) {
    const tw_transform *transforms = tw_archetype_values(archetype, tw_transform);
    const tw_body *bodies = tw_archetype_values(archetype, tw_body);
    const tw_collider *colliders = tw_archetype_values(archetype, tw_collider);
    uint32_t attached = 0;
    for (uint32_t row = 0; row < archetype->count; row++) {
        tw_entity entity = archetype->entities[row];
        attached += !sync_components(sim, entity, &transforms[row], bodies ? &bodies[row] : NULL,
                                     colliders ? &colliders[row] : NULL,
                                     tw_hierarchy_parent(hierarchy, entity));
    }
    return attached;
}

void tw_sync_all(tw_sim *sim) {
    tw_hierarchy hierarchy = begin_sync(sim);
    bool has_matched = tw_same(*tw_cache(sim->world, tw_physics_synced), sim->holder);
    uint32_t bodies = 0, colliders = 0;
    for (tw_archetype each = {.world = sim->world}; tw_next_archetype(&each);) {
        bool collides = tw_archetype_values(&each, tw_collider) != NULL;
        if (!tw_archetype_values(&each, tw_transform) ||
            !(collides || tw_archetype_values(&each, tw_body)))
            continue;
        bodies += each.count;
        colliders += collides ? each.count : 0;
        if (tw_archetype_values(&each, tw_parent))
            bodies -= sync_children(sim, &hierarchy, &each);
        else if (!has_matched || was_written(&each))
            sync_roots(sim, &each);
    }
    // Every entity has its records by now, so any more than were counted are stale.
    if (bodies != sim->state->body_count || colliders != sim->state->collider_count)
        remove_stale_records(sim);
    tw_update_masses(sim);
}

// ---- All of them, within a system --------------------------------------------------------------

static void sync_entity(tw_sim *sim, const tw_hierarchy *hierarchy, tw_entity entity) {
    const tw_transform *transform = present_transform(sim->world, entity);
    const tw_body *body = tw_get(sim->world, entity, tw_body);
    const tw_collider *collider = tw_get(sim->world, entity, tw_collider);
    if (transform && (body || collider))
        sync_components(sim, entity, transform, body, collider,
                        tw_hierarchy_parent(hierarchy, entity));
}

static bool sync_newcomer(tw_entity entity, void *sim) {
    tw_sync_new_collider(sim, entity);
    return false;
}

void tw_sync_mid_system(tw_sim *sim) {
    tw_hierarchy hierarchy = begin_sync(sim);
    TW_EACH(sim->world, (tw_entity, entity), TW_WITH(tw_body))
        sync_entity(sim, &hierarchy, entity);
    TW_EACH(sim->world, (tw_entity, entity), TW_WITH(tw_collider), TW_WITHOUT(tw_body))
        sync_entity(sim, &hierarchy, entity);
    tw_search_newcomers(sim->world, TW_TYPE(tw_collider), sync_newcomer, sim);
    remove_stale_records(sim);
    tw_update_masses(sim);
    *tw_cache(sim->world, tw_physics_synced) = (tw_entity){0};
}
