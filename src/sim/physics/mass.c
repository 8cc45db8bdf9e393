// A body's mass, and the public calls that push by it. These read components and not records, so
// they work on a body that was just made.
#include "base/memory.h"
#include "sim/physics/sync.h"

tw_entity tw_body_of(const tw_world *world, tw_entity entity) {
    while (!tw_is_none(entity) && !TW_HAS_WITH_TRANSFORM(world, entity, tw_body))
        entity = tw_parent_of(world, entity);
    return entity;
}

/// Joins two masses. By the parallel axis theorem, each adds m d^2 to its inertia, with d from its
/// own centre to the common one. Those terms sum to m1 m2 / (m1 + m2) times the square of the
/// distance between the two.
static void add_mass(tw_body_mass *sum, tw_body_mass more) {
    if (!(more.mass > 0))
        return;
    float total = sum->mass + more.mass;
    tw_vec2 between = tw_vec2_sub(more.center, sum->center);
    float share = more.mass / total;
    sum->inertia += more.inertia + sum->mass * share * tw_dot(between, between);
    sum->center = tw_vec2_add_scaled(sum->center, between, share);
    sum->mass = total;
}

/// Adds a solid collider's mass. Its density is taken as for each square pixel, and the caller
/// rescales.
static void add_collider(const tw_collider *collider, tw_pose pose, tw_body_mass *sum) {
    if (!collider || collider->is_sensor || collider->disabled || tw_collider_fault(collider, pose))
        return;
    // Only chains have more parts, and they have no area.
    tw_convex part = tw_shape_part(&collider->shape, 0, pose);
    tw_convex_mass unit = tw_convex_mass_of(&part);
    add_mass(sum, (tw_body_mass){unit.area * collider->density, unit.inertia * collider->density,
                                 unit.center});
}

typedef struct branch {
    tw_entity entity;
    tw_transform parent; ///< On the body.
} branch;

/// Room for a walk of a body's descendants, which may go too deep for recursion.
typedef TW_ARRAY(branch) tw_mass_branches;

static void release(tw_mass_branches *branches) {
    tw_free(branches->items);
}

TW_CACHE(tw_mass_branches, tw_start_empty, release);

static void add_descendants(const tw_world *world, tw_entity body, tw_body_mass *sum) {
    tw_entity first = tw_first_child(world, body);
    if (tw_is_none(first))
        return;
    tw_mass_branches *waiting = tw_cache(world, tw_mass_branches);
    *TW_PUSH(*waiting) = (branch){first, {.scale = tw_get(world, body, tw_transform)->scale}};
    while (waiting->count > 0) {
        branch at = waiting->items[--waiting->count];
        if (tw_is_none(at.entity))
            continue;
        *TW_PUSH(*waiting) = (branch){tw_next_sibling(world, at.entity), at.parent};
        const tw_transform *own = tw_get(world, at.entity, tw_transform);
        if (own && tw_has(world, at.entity, tw_body))
            continue;
        tw_transform on_body = own ? tw_transform_combine(at.parent, *own) : at.parent;
        if (own)
            add_collider(tw_get(world, at.entity, tw_collider), tw_pose_from(on_body), sum);
        *TW_PUSH(*waiting) = (branch){tw_first_child(world, at.entity), on_body};
    }
}

tw_body_mass tw_local_mass(const tw_world *world, tw_entity entity, float meter) {
    const tw_body *body = tw_get(world, entity, tw_body);
    tw_body_mass sum = {0};
    if (!body || !tw_has(world, entity, tw_transform))
        return sum;
    add_collider(tw_get(world, entity, tw_collider), tw_pose_at(tw_xy(0, 0)), &sum);
    add_descendants(world, entity, &sum);
    float mass = body->mass > 0 ? body->mass : sum.mass > 0 ? sum.mass / (meter * meter) : 1;
    mass = tw_clamp(mass, 1e-6f, 1e9f);
    // With no area, a body turns as a disc of a metre across would.
    float gyration_squared = sum.mass > 0 ? sum.inertia / sum.mass : meter * meter / 8;
    gyration_squared = tw_max(gyration_squared, 1e-8f * meter * meter);
    return (tw_body_mass){mass, body->fixed_rotation ? 0 : mass * gyration_squared, sum.center};
}

tw_body_mass tw_mass_of(const tw_world *world, tw_entity entity) {
    tw_entity body = tw_body_of(world, entity);
    tw_transform at = tw_world_transform(world, tw_is_none(body) ? entity : body);
    if (tw_is_none(body) || tw_get(world, body, tw_body)->kind != TW_DYNAMIC)
        return (tw_body_mass){.center = at.position};
    tw_body_mass mass = tw_local_mass(world, body, tw_physics_settings(world).pixels_per_meter);
    mass.center = tw_vec2_add(at.position, tw_rotate(mass.center, at.angle));
    return mass;
}

tw_vec2 tw_velocity_at(const tw_world *world, tw_entity entity, tw_vec2 point) {
    entity = tw_body_of(world, entity);
    const tw_body *body = tw_get(world, entity, tw_body);
    if (!body || body->kind == TW_STATIC)
        return tw_xy(0, 0);
    tw_sim sim;
    const tw_body_record *record = body->kind == TW_KINEMATIC && tw_sim_find(world, &sim)
                                       ? &sim.bodies[tw_body_slot(&sim, entity)]
                                       : &(const tw_body_record){0};
    tw_vec2 arm = tw_vec2_sub(point, tw_mass_of(world, entity).center);
    return tw_vec2_add(tw_vec2_add(body->velocity, record->drive),
                       tw_spin_velocity(body->spin + record->drive_spin, arm));
}

/// Applies an impulse at `point`, or at the centre of mass for NULL, and an angular one.
static void apply_impulses(tw_world *world, tw_entity entity, tw_vec2 impulse, const tw_vec2 *point,
                           float spin_impulse) {
    tw_body_mass mass = tw_mass_of(world, entity);
    if (mass.mass == 0)
        return;
    tw_body *body = tw_get(world, tw_body_of(world, entity), tw_body);
    body->velocity = tw_vec2_add_scaled(body->velocity, impulse, 1 / mass.mass);
    if (point)
        spin_impulse += tw_cross(tw_vec2_sub(*point, mass.center), impulse);
    if (mass.inertia > 0)
        body->spin += spin_impulse / mass.inertia;
}

void tw_apply_impulse(tw_world *world, tw_entity entity, tw_vec2 impulse) {
    apply_impulses(world, entity, impulse, NULL, 0);
}

void tw_apply_impulse_at(tw_world *world, tw_entity entity, tw_vec2 impulse, tw_vec2 point) {
    apply_impulses(world, entity, impulse, &point, 0);
}

void tw_apply_spin_impulse(tw_world *world, tw_entity entity, float impulse) {
    apply_impulses(world, entity, tw_xy(0, 0), NULL, impulse);
}

void tw_apply_force_at(tw_world *world, tw_entity entity, tw_vec2 force, tw_vec2 point) {
    tw_body_mass mass = tw_mass_of(world, entity);
    if (mass.mass == 0)
        return;
    tw_body *body = tw_get(world, tw_body_of(world, entity), tw_body);
    body->force = tw_vec2_add(body->force, force);
    body->torque += tw_cross(tw_vec2_sub(point, mass.center), force);
}
