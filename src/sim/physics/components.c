// Describes physics' public components and events, and has the hooks that run as they come and go.
#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/physics/sync.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_COMPONENT(tw_physics, gravity, pixels_per_meter, substeps, never_sleeps);

TW_ENUM(tw_body_kind, TW_DYNAMIC, TW_KINEMATIC, TW_STATIC);
TW_ENGINE_COMPONENT(tw_body, (tw_body_kind, kind), velocity, spin, force, torque, mass,
                    gravity_scale, damping, spin_damping, fixed_rotation, is_bullet, never_sleeps,
                    is_asleep, disabled);
TW_ENGINE_COMPONENT(tw_collider, (tw_shape, shape), density, friction, restitution, layers, mask,
                    group, is_sensor, is_one_way, disabled);

TW_ENUM(tw_joint_kind, TW_JOINT_REVOLUTE, TW_JOINT_PRISMATIC, TW_JOINT_WHEEL, TW_JOINT_DISTANCE,
        TW_JOINT_WELD, TW_JOINT_POINTER);
TW_STRUCT(tw_joint_spring, hertz, damping);
TW_STRUCT(tw_joint_limit, low, high);
TW_STRUCT(tw_joint_motor, speed, max_force);
TW_ENGINE_COMPONENT(tw_joint, (tw_joint_kind, kind), a, b, anchor_a, anchor_b, axis, angle, length,
                    (tw_joint_spring, spring), (tw_joint_limit, limit), (tw_joint_motor, motor),
                    break_force, collides, position, force, torque, impulses_, digest_, held_,
                    counts_turns_);
TW_ENGINE_STRUCT(tw_joint_broke, joint, a, b);

#define CONTACT_EVENT(T) \
    TW_ENGINE_STRUCT(T, a, b, collider_a, collider_b, point, normal, speed, impulse, is_sensor)
CONTACT_EVENT(tw_contact_begin);
CONTACT_EVENT(tw_contact_end);
CONTACT_EVENT(tw_contact_hit);

// Hooks only make things known sooner. What they cannot see, such as a move to another world, the
// next step's sync finds.
static bool should_sync(const tw_world *world) {
    const tw_context *context = tw_context_current();
    return context && context->activity == TW_IN_STEP && !world->is_closing;
}

static void start_physics(tw_world *world) {
    tw_sim_open(world);
}

static void add_settings(tw_world *world, tw_entity entity) {
    if (!should_sync(world))
        return;
    tw_sim sim = tw_sim_open(world);
    tw_sync_settings(&sim, tw_get(world, entity, tw_physics), entity);
}

static void add_collider(tw_world *world, tw_entity entity) {
    if (!should_sync(world))
        return;
    tw_sim sim = tw_sim_open(world);
    tw_sync_new_collider(&sim, entity);
}

static void remove_body(tw_world *world, tw_entity entity) {
    tw_sim sim;
    if (!should_sync(world) || !tw_is_dying(world, entity) || !tw_sim_find(world, &sim))
        return;
    uint32_t body = tw_body_slot(&sim, entity);
    if (body == 0)
        return;
    tw_selection joints =
        sim.bodies[body].is_jointed ? tw_joints_of(world, entity) : (tw_selection){0};
    for (int i = 0; i < joints.count; i++)
        tw_remove(world, joints.entities[i]);
    tw_remove_body(&sim, body);
}

static void remove_collider(tw_world *world, tw_entity entity) {
    remove_body(world, entity);
    tw_sim sim;
    if (should_sync(world) && tw_sim_find(world, &sim) && tw_collider_slot(&sim, entity))
        tw_remove_collider(&sim, tw_collider_slot(&sim, entity));
}

static void add_joint(tw_world *world, tw_entity entity) {
    tw_get(world, entity, tw_joint)->digest_ = 0;
}

static void remove_joint(tw_world *world, tw_entity entity) {
    tw_sim sim;
    if (!should_sync(world) || !tw_sim_find(world, &sim))
        return;
    const tw_joint *joint = tw_get(world, entity, tw_joint);
    tw_wake_body(&sim, tw_body_slot(&sim, joint->a));
    tw_wake_body(&sim, tw_body_slot(&sim, joint->b));
}

TW_HOOKS(tw_physics, .added = add_settings);
TW_HOOKS(tw_body, .removing = remove_body, .needs = {TW_TYPE(tw_transform)},
         .update = start_physics, .order = TW_ORDER_PHYSICS - 1);
TW_HOOKS(tw_collider, .added = add_collider, .removing = remove_collider,
         .needs = {TW_TYPE(tw_transform)}, .update = start_physics, .order = TW_ORDER_PHYSICS - 1);
TW_HOOKS(tw_joint, .added = add_joint, .removing = remove_joint);
