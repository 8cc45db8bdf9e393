/// A body makes an entity move by physics, and a collider gives it a shape.
///
///     tw_spawn(world, TW(tw_transform, .position = {160, 20}), TW(tw_body),
///              TW(tw_collider, .shape = tw_box(16, 16)));
///
/// Read and write these, and the transform, as any other components: the next physics step notices.
/// Lengths are pixels, masses kilograms, and velocities and forces are in world space. A NaN, a
/// negative mass or a bad shape is refused with an error that names the entity, which then counts
/// as disabled until it is mended.
#pragma once

#include <tickwork/ecs.h>
#include <tickwork/physics/shapes.h>

TW_BEGIN_C

typedef enum tw_body_kind {
    TW_DYNAMIC, ///< Moved by gravity, forces, contacts and joints. Writing its transform teleports.
    /// Nothing moves it but its own velocity and whatever changes its transform, such as a tween or
    /// a parent. Either way it pushes and carries dynamic bodies.
    TW_KINEMATIC,
    TW_STATIC, ///< Stays where it is put.
} tw_body_kind;

/// Needs a `tw_transform`, which it keeps up to date.
typedef struct tw_body {
    tw_body_kind kind;
    tw_vec2 velocity;    ///< Of its centre of mass, in pixels a second.
    float spin;          ///< Radians a second, clockwise.
    tw_vec2 force;       ///< Acts on its centre of mass for one step, and is then cleared.
    float torque;        ///< The same.
    float mass;          ///< Default: from its colliders' densities, or 1 if they give none.
    float gravity_scale; ///< Default: 1.
    float damping;       ///< Left alone, its speed falls to 37% in 1 / `damping` seconds.
    float spin_damping;  ///< The same for its spin.
    bool fixed_rotation;
    /// No body passes through another. A bullet is stopped at the very surface of a dynamic one,
    /// where others may overlap it for a step, or miss a glancing blow.
    bool is_bullet;
    bool never_sleeps;
    bool is_asleep; ///< Set when it has come to rest. Any other change wakes it.
    bool disabled;  ///< It stays where it is, with no colliders and no joints.
} tw_body;
#define tw_body_DEFAULTS (.gravity_scale = 1)
TW_DECLARE_(tw_body);

#define TW_ALL_LAYERS UINT32_MAX

/// A shape of the entity's body, or else of its nearest ancestor's, which is how a body has
/// several. With no body it is static. It needs a `tw_transform`, whose scale the shape ignores.
typedef struct tw_collider {
    tw_shape shape;
    float density;     ///< Kilograms a square metre. A sensor has no mass. Default: 1.
    float friction;    ///< A contact has the geometric mean of the two. Default: 0.6.
    float restitution; ///< Bounce, from 0 to 1. A contact has the greater of the two.
    /// Two colliders meet only if each one's mask has a bit of the other's layers. Default: the
    /// first layer, and a mask of all.
    uint32_t layers, mask;
    int group; ///< Those of one group, other than 0, never meet: the limbs of a ragdoll.
    /// It blocks nothing, and reports overlaps with every kind of collider, sensors included.
    bool is_sensor;
    bool is_one_way; ///< It blocks only what comes down on its top, which turns with it.
    bool disabled;
} tw_collider;
#define tw_collider_DEFAULTS (.density = 1, .friction = 0.6f, .layers = 1, .mask = TW_ALL_LAYERS)
TW_DECLARE_(tw_collider);

// ---- Pushing -----------------------------------------------------------------------------------
//
// These take a body, or any of its colliders, and do nothing unless it is dynamic. Points are in
// world space.

/// Changes its velocity at once, by `impulse` over its mass; and at a point, its spin too.
void tw_apply_impulse(tw_world *world, tw_entity entity, tw_vec2 impulse);
void tw_apply_impulse_at(tw_world *world, tw_entity entity, tw_vec2 impulse, tw_vec2 point);
void tw_apply_spin_impulse(tw_world *world, tw_entity entity, float impulse);

/// Adds to its `force` and `torque`.
void tw_apply_force_at(tw_world *world, tw_entity entity, tw_vec2 force, tw_vec2 point);

// ---- Asking ------------------------------------------------------------------------------------

/// The entity itself if it has a body, or else its nearest ancestor that has; or none.
tw_entity tw_body_of(const tw_world *world, tw_entity entity);

typedef struct tw_body_mass {
    float mass;
    float inertia;  ///< About the centre, in kilograms times pixels squared. 0 if it cannot turn.
    tw_vec2 center; ///< In world space.
} tw_body_mass;

/// The mass and inertia are 0 unless the entity's body is dynamic.
tw_body_mass tw_mass_of(const tw_world *world, tw_entity entity);

/// How fast a point of the entity's body moves. That of a kinematic body includes what was done to
/// its transform before the last physics step.
tw_vec2 tw_velocity_at(const tw_world *world, tw_entity entity, tw_vec2 point);

/// Queries see a collider as soon as it is added, and a change to it or its transform after the
/// next physics step. This makes them see it now, with all that the running system has added and
/// dropped. It looks at every body and collider.
void tw_physics_refresh(tw_world *world);

TW_END_C
