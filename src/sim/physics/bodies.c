// A body's record: what follows when the game changes its components, enables it, or moves it.
#include "sim/ecs/history.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"
#include <float.h>

tw_transform tw_synced_transform(const tw_sim *sim, uint32_t body) {
    const tw_body_copy *copy = &sim->body_copies[body];
    return copy->has_parent ? tw_transform_combine(sim->bodies[body].parent, copy->transform)
                            : copy->transform;
}

void tw_place_body(tw_body_record *body, tw_vec2 position, float angle) {
    angle = tw_wrap_angle(angle);
    bool is_new = body->pose.turn.x == 0 && body->pose.turn.y == 0;
    if (is_new || angle != body->angle)
        body->pose.turn = tw_direction(angle);
    body->angle = angle;
    body->pose.position = position;
    body->center = tw_pose_point(body->pose, body->local_center);
}

tw_vec2 tw_point_velocity(const tw_sim *sim, uint32_t body, tw_vec2 point) {
    const tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    if (own->kind == TW_STATIC)
        return tw_xy(0, 0);
    tw_vec2 arm = tw_vec2_sub(point, record->center);
    return tw_vec2_add(tw_vec2_add(own->velocity, record->drive),
                       tw_spin_velocity(own->spin + record->drive_spin, arm));
}

// ---- Changes -----------------------------------------------------------------------------------

static void deactivate(tw_sim *sim, uint32_t body) {
    tw_wake_body(sim, body);
    TW_EACH_PART(sim, body, part)
        tw_remove_leaf(sim, part);
    tw_set_remove(sim->awake, body);
    sim->marks[body].in_solver = 0;
    tw_body_record *record = &sim->bodies[body];
    record->is_active = false;
    record->next = 0;
    record->drive = tw_xy(0, 0);
    record->drive_spin = 0;
}

static void activate(tw_sim *sim, uint32_t body) {
    assert(!sim->bodies[body].is_active && !tw_is_awake(sim, body));
    sim->bodies[body].is_active = true;
    sim->bodies[body].next = body;
    tw_set_add(sim->mass_dirty, body);
    TW_EACH_PART(sim, body, part)
        tw_add_leaf(sim, part);
}

void tw_remove_body(tw_sim *sim, uint32_t body) {
    deactivate(sim, body);
    while (sim->bodies[body].first_part)
        tw_remove_collider(sim, sim->parts[sim->bodies[body].first_part].collider);
    tw_sim_free_body(sim, body);
}

static bool same_place(tw_transform a, tw_transform b) {
    return tw_same_point(a.position, b.position) && a.angle == b.angle;
}

static void update_sleep(tw_sim *sim, uint32_t body, bool was_asleep) {
    const tw_body *now = &sim->body_copies[body].body;
    if (now->kind == TW_DYNAMIC && now->is_asleep && !was_asleep)
        tw_sleep_body(sim, body);
    else
        tw_wake_body(sim, body);
    if (now->force.x != 0 || now->force.y != 0 || now->torque != 0)
        sim->bodies[body].rest_seconds = 0;
}

void tw_update_body(tw_sim *sim, uint32_t body, const tw_body_copy *copy,
                    const tw_hierarchy_node *parent) {
    tw_body_record *record = &sim->bodies[body];
    const tw_body_copy old = sim->body_copies[body];
    tw_transform was = tw_synced_transform(sim, body);
    tw_transform at = copy->has_parent ? tw_transform_combine(parent->transform, copy->transform)
                                       : copy->transform;
    bool is_active = !copy->body.disabled && !tw_is_faulty(sim->world, copy->entity, "body",
                                                           tw_body_fault(&copy->body, at));
    if (record->is_active && (!is_active || copy->body.kind != old.body.kind))
        deactivate(sim, body);
    sim->body_copies[body] = *copy;
    record->parent = copy->has_parent ? parent->transform : (tw_transform){.scale = {1, 1}};
    if (!is_active)
        return;

    bool was_asleep = old.body.is_asleep || !record->is_active;
    bool has_moved = !record->is_active || !same_place(was, at);
    if (has_moved && record->is_active && copy->body.kind == TW_DYNAMIC && copy->has_parent &&
        same_place(old.transform, copy->transform) && !parent->has_jumped &&
        tw_get(sim->world, copy->entity, tw_last_transform)->is_known) {
        // Only its parent has moved, and a dynamic body keeps its place in the world.
        has_moved = false;
        tw_write_back_child(sim, body);
    }
    if (has_moved) {
        tw_place_body(record, at.position, at.angle);
        tw_set_add(sim->dirty, body);
    }
    if (copy->body.mass != old.body.mass || copy->body.fixed_rotation != old.body.fixed_rotation)
        tw_set_add(sim->mass_dirty, body);
    if (!record->is_active)
        activate(sim, body);
    if (has_moved || !tw_same_body(&old.body, &copy->body)) {
        tw_expire_manifolds(sim, body);
        update_sleep(sim, body, was_asleep);
    }
}

// ---- Mass --------------------------------------------------------------------------------------

/// Sets the body's `reach` and `thickness`.
static void measure_parts(tw_sim *sim, uint32_t body) {
    tw_body_record *record = &sim->bodies[body];
    record->reach = 0;
    record->thickness = FLT_MAX;
    TW_EACH_PART(sim, body, slot) {
        const tw_part *part = &sim->parts[slot];
        float reach = tw_convex_outer_reach(&part->convex, record->local_center);
        bool is_centered_circle =
            part->convex.count == 1 && reach - part->convex.radius < 0.01f * TW_SLOP * sim->meter;
        if (!is_centered_circle)
            record->reach = tw_max(record->reach, reach);
        if (!tw_collider_of(sim, slot)->is_sensor)
            record->thickness = tw_min(record->thickness, part->thickness);
    }
}

void tw_update_masses(tw_sim *sim) {
    TW_EACH_SLOT(sim->mass_dirty, body) {
        tw_body_record *record = &sim->bodies[body];
        if (!record->is_active)
            continue;
        tw_body_mass mass = {0};
        if (tw_kind_of(sim, body) == TW_DYNAMIC)
            mass = tw_local_mass(sim->world, sim->body_copies[body].entity, sim->meter);
        record->inverse_mass = mass.mass > 0 ? 1 / mass.mass : 0;
        record->inverse_inertia = mass.inertia > 0 ? 1 / mass.inertia : 0;
        record->local_center = mass.center;
        record->center = tw_pose_point(record->pose, mass.center);
        measure_parts(sim, body);
        tw_set_add(sim->dirty, body);
    }
    tw_set_clear(sim->mass_dirty);
}

// ---- Bodies that the game has moved ------------------------------------------------------------

/// Gives a body that the game has moved, and that is not dynamic, a sweep for sensors to follow. A
/// kinematic one goes back to its start, to cover the same ground in the solver and push what is in
/// its way.
static void sweep_from_last_step(tw_sim *sim, const tw_hierarchy *hierarchy, uint32_t body) {
    tw_body_record *record = &sim->bodies[body];
    const tw_body_copy *copy = &sim->body_copies[body];
    tw_hierarchy_node own = tw_hierarchy_resolve(hierarchy, copy->entity);
    tw_transform start = own.start;
    if (own.has_jumped || tw_body_fault(&copy->body, start))
        return;
    record->center_before = start.position;
    record->turn_before = tw_direction(start.angle);
    record->moved_at = sim->state->step;
    if (copy->body.kind != TW_KINEMATIC)
        return;
    record->drive = tw_vec2_scale(tw_vec2_sub(record->center, start.position), 1 / sim->delta);
    record->drive_spin = tw_angle_between(tw_wrap_angle(start.angle), record->angle) / sim->delta;
    sim->state->is_driving = true;
    tw_place_body(record, start.position, start.angle);
    tw_wake_body(sim, body);
}

void tw_update_dirty_bodies(tw_sim *sim) {
    if (sim->state->is_driving) {
        TW_EACH_SLOT(sim->awake, body) {
            sim->bodies[body].drive = tw_xy(0, 0);
            sim->bodies[body].drive_spin = 0;
        }
    }
    sim->state->is_driving = false;
    tw_hierarchy hierarchy = tw_hierarchy_begin(sim->world);
    TW_EACH_SLOT(sim->dirty, body) {
        if (!sim->bodies[body].is_active)
            continue;
        if (tw_kind_of(sim, body) != TW_DYNAMIC)
            sweep_from_last_step(sim, &hierarchy, body);
        tw_expire_manifolds(sim, body);
        tw_fit_leaves(sim, body);
        tw_activate_pairs(sim, body);
    }
    tw_set_clear(sim->dirty);
}
