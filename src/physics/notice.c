// Games write components freely, so each step compares them with physics' copies. It passes over
// the tables that nothing has had the chance to write.
#include "ecs/store.h"
#include "physics/sameness.h"
#include "physics/sim.h"

static const tw_body no_body = {.kind = TW_STATIC};
static const tw_transform no_parent = {.scale = {1, 1}};

void tw_notice_settings(tw_sim *sim, const tw_physics *settings, tw_entity holder) {
    tw_physics *old = &sim->state->settings;
    if (tw_same_bytes(old, settings, offsetof(tw_physics, never_sleeps) + 1) ||
        tw_is_faulty(sim->world, holder, "tw_physics", tw_settings_fault(settings)))
        return;
    *old = *settings;
    sim->meter = settings->pixels_per_meter;
    for (int body = 1; body < tw_body_record_list_count(sim->state->bodies); body++) {
        if (!sim->bodies[body].is_active)
            continue;
        tw_set_add(sim->unweighed, (uint32_t)body);
        tw_wake(sim, (uint32_t)body);
    }
}

// ---- One entity --------------------------------------------------------------------------------

/// The last parent that was looked up, since siblings tend to come together.
typedef struct family {
    tw_entity parent;
    tw_transform transform;
    tw_entity body; ///< The nearest from the parent up.
} family;

static void look_up(const tw_sim *sim, family *known, tw_entity entity) {
    tw_entity parent = tw_parent_of(sim->world, entity);
    if (!tw_same(parent, known->parent))
        *known = (family){parent, tw_world_transform(sim->world, parent),
                          tw_body_of(sim->world, parent)};
}

static uint32_t update_body(tw_sim *sim, const tw_body_copy *now, const family *known) {
    uint32_t body = tw_records_at(sim, now->entity).body;
    if (body == 0 || !tw_same(sim->body_copies[body].entity, now->entity)) {
        if (body != 0)
            tw_remove_body(sim, body);
        body = tw_sim_add_body(sim, now->entity);
    }
    tw_update_body(sim, body, now, known ? known->transform : no_parent);
    return body;
}

/// `known` is NULL if the entity has no parent.
static inline uint32_t notice_body(tw_sim *sim, tw_entity entity, const tw_transform *transform,
                                   const tw_body *now, const family *known) {
    uint32_t body = tw_records_at(sim, entity).body;
    const tw_body_copy *copy = &sim->body_copies[body];
    if (tw_same(copy->entity, entity) && copy->has_parent == (known != NULL) &&
        tw_same_bytes(&copy->transform, transform, sizeof *transform) &&
        tw_same_body(&copy->body, now) &&
        (!known || tw_same_bytes(&sim->bodies[body].parent, &known->transform, sizeof *transform)))
        return body;
    return update_body(sim, &(tw_body_copy){entity, *transform, *now, known != NULL}, known);
}

static void update_collider(tw_sim *sim, tw_entity entity, uint32_t body, const tw_collider *now,
                            tw_pose pose) {
    uint32_t collider = tw_records_at(sim, entity).collider;
    const tw_collider_copy *copy = &sim->collider_copies[collider];
    if (collider == 0 || !tw_same(copy->entity, entity) || copy->body != body) {
        if (collider != 0)
            tw_remove_collider(sim, collider);
        collider = tw_sim_add_collider(sim, entity);
    }
    tw_update_collider(sim, collider, body, now, pose);
}

/// `pose` is NULL for a collider on its body's own entity.
static inline void notice_collider(tw_sim *sim, tw_entity entity, uint32_t body,
                                   const tw_collider *now, const tw_pose *pose) {
    uint32_t collider = tw_records_at(sim, entity).collider;
    const tw_collider_copy *copy = &sim->collider_copies[collider];
    // A chain never matches, as its copy lacks the handle of its points.
    if (!tw_same(copy->entity, entity) || copy->body != body ||
        !tw_same_collider(&copy->collider, now) ||
        (pose && !tw_same_bytes(&sim->colliders[collider].pose, pose, sizeof *pose)))
        update_collider(sim, entity, body, now, pose ? *pose : tw_pose_at(tw_xy(0, 0)));
}

tw_pose tw_pose_on_body(const tw_world *world, tw_entity entity, tw_entity body) {
    tw_transform at = no_parent;
    if (tw_same(entity, body))
        return tw_pose_at(at.position);
    for (; !tw_same(entity, body); entity = tw_parent_of(world, entity))
        if (tw_has(world, entity, tw_transform))
            at = tw_transform_combine(*tw_get(world, entity, tw_transform), at);
    at =
        tw_transform_combine((tw_transform){.scale = tw_get(world, body, tw_transform)->scale}, at);
    return (tw_pose){at.position, tw_direction(at.angle)};
}

void tw_notice_new_collider(tw_sim *sim, tw_entity entity) {
    const tw_world *world = sim->world;
    const tw_collider *collider = tw_get(world, entity, tw_collider);
    if (!tw_has(world, entity, tw_transform))
        return;
    tw_entity owner = tw_body_of(world, entity);
    const tw_body *body = tw_is_none(owner) ? &no_body : tw_get(world, owner, tw_body);
    owner = tw_is_none(owner) ? entity : owner;
    tw_pose pose = tw_pose_on_body(world, entity, owner);
    if (tw_body_fault(body, tw_world_transform(world, owner)) || tw_collider_fault(collider, pose))
        return;
    family known = {0};
    look_up(sim, &known, owner);
    bool is_spawned_asleep = body->is_asleep && tw_body_slot(sim, owner) == 0;
    uint32_t slot = notice_body(sim, owner, tw_get(world, owner, tw_transform), body,
                                tw_is_none(known.parent) ? NULL : &known);
    update_collider(sim, entity, slot, collider, pose);
    if (is_spawned_asleep && body->kind == TW_DYNAMIC)
        tw_lull(sim, slot);
}

// ---- All of them -------------------------------------------------------------------------------

typedef struct tally {
    uint32_t bodies, colliders;
} tally;

#define COLUMN(table, T) ((const T *)tw_table_data(table, TW_TYPE(T)->index_))

static const family *family_of(const tw_sim *sim, family *known, const tw_table *table,
                               uint32_t row) {
    if (!COLUMN(table, tw_parent))
        return NULL;
    look_up(sim, known, table->entities[row]);
    return tw_is_none(known->parent) ? NULL : known;
}

static bool may_have_changed(const tw_sim *sim, const tw_table *table) {
    return tw_table_was_written(table, TW_TYPE(tw_transform)->index_) ||
           tw_table_was_written(table, TW_TYPE(tw_body)->index_) ||
           tw_table_was_written(table, TW_TYPE(tw_collider)->index_) || COLUMN(table, tw_parent) ||
           sim->state->step <= 1;
}

static void notice_bodies(tw_sim *sim, const tw_table *table) {
    const tw_transform *transforms = COLUMN(table, tw_transform);
    const tw_body *bodies = COLUMN(table, tw_body);
    const tw_collider *colliders = COLUMN(table, tw_collider);
    family known = {0};
    for (uint32_t row = 0; row < table->visible_count; row++) {
        uint32_t body = notice_body(sim, table->entities[row], &transforms[row], &bodies[row],
                                    family_of(sim, &known, table, row));
        if (colliders)
            notice_collider(sim, table->entities[row], body, &colliders[row], NULL);
    }
}

/// Returns how many of them are on an ancestor's body.
static uint32_t notice_other_colliders(tw_sim *sim, const tw_table *table) {
    const tw_transform *transforms = COLUMN(table, tw_transform);
    const tw_collider *colliders = COLUMN(table, tw_collider);
    family known = {0};
    uint32_t attached = 0;
    for (uint32_t row = 0; row < table->visible_count; row++) {
        tw_entity entity = table->entities[row];
        const family *its = family_of(sim, &known, table, row);
        if (!its || tw_is_none(its->body)) {
            uint32_t body = notice_body(sim, entity, &transforms[row], &no_body, its);
            notice_collider(sim, entity, body, &colliders[row], NULL);
            continue;
        }
        attached++;
        tw_pose pose = tw_pose_on_body(sim->world, entity, its->body);
        if (tw_body_slot(sim, its->body))
            notice_collider(sim, entity, tw_body_slot(sim, its->body), &colliders[row], &pose);
    }
    return attached;
}

/// Those with bodies go first, as the others may be attached to them.
static tally notice_tables(tw_sim *sim) {
    tally seen = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < sim->world->tables.count; i++) {
            const tw_table *table = sim->world->tables.items[i];
            bool has_body = COLUMN(table, tw_body) != NULL;
            bool collides = COLUMN(table, tw_collider) != NULL;
            if (!COLUMN(table, tw_transform) || !(pass == 0 ? has_body : collides && !has_body))
                continue;
            seen.bodies += table->visible_count;
            seen.colliders += collides ? table->visible_count : 0;
            if (may_have_changed(sim, table) && has_body)
                notice_bodies(sim, table);
            else if (may_have_changed(sim, table))
                seen.bodies -= notice_other_colliders(sim, table);
        }
    }
    return seen;
}

void tw_forget_writes(tw_world *world) {
    for (uint32_t i = 0; i < world->tables.count; i++)
        tw_table_forget_writes(world->tables.items[i]);
}

static bool has_collider(const tw_world *world, tw_entity entity) {
    return tw_has(world, entity, tw_collider) && tw_has(world, entity, tw_transform);
}

static void remove_the_departed(tw_sim *sim) {
    const tw_world *world = sim->world;
    for (int i = 1; i < tw_collider_copy_list_count(sim->state->collider_copies); i++) {
        tw_entity entity = sim->collider_copies[i].entity;
        if (!tw_is_none(entity) && !has_collider(world, entity))
            tw_remove_collider(sim, (uint32_t)i);
    }
    for (int i = 1; i < tw_body_copy_list_count(sim->state->body_copies); i++) {
        tw_entity entity = sim->body_copies[i].entity;
        if (tw_is_none(entity))
            continue;
        tw_entity owner = tw_body_of(world, entity);
        if (tw_is_none(owner) ? !has_collider(world, entity) : !tw_same(owner, entity))
            tw_remove_body(sim, (uint32_t)i);
    }
}

void tw_notice_all(tw_sim *sim) {
    tw_entity holder = tw_first(sim->world, tw_physics);
    if (!tw_is_none(holder))
        tw_notice_settings(sim, tw_get(sim->world, holder, tw_physics), holder);

    tally seen = notice_tables(sim);
    if (seen.bodies != sim->state->body_count || seen.colliders != sim->state->collider_count)
        remove_the_departed(sim);
    tw_weigh_bodies(sim);
}
