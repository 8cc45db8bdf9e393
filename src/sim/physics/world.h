// What queries, the character mover and debug drawing see of a world's physics, with no knowledge
// of its records. It is all valid in any system and in drawing, and finds nothing in a world with
// no colliders.
#pragma once

#include "sim/physics/geometry/geometry.h"
#include <tickwork/ecs.h>
#include <tickwork/physics.h>

/// A collider, or one segment of a chain, where physics last saw it.
typedef struct tw_placed_shape {
    const tw_convex *convex; ///< In the space of `pose`.
    tw_pose pose;            ///< Its body's.
    tw_vec2 up;              ///< Of a one-way collider, in world space: the way that its top faces.
    const tw_collider *collider; ///< Physics' own copy, for its filter and flags.
    tw_entity entity;            ///< The collider's.
    tw_entity body;              ///< Or `entity`, if it has none.
    tw_body_kind kind;
    bool is_asleep;
} tw_placed_shape;

/// Returns the fraction of the motion that still matters: 1 for all of it, or below 0 to stop. The
/// shape's pointers last for this call, which may push bodies but not add or drop colliders.
typedef float tw_shape_visitor(const tw_placed_shape *shape, void *user);

/// Visits the shapes that `bounds`, which for a ray is a point, may meet as it moves by `motion`.
/// The order depends on the state alone.
void tw_physics_visit_path(const tw_world *world, tw_bounds bounds, tw_vec2 motion,
                           tw_shape_visitor *visit, void *user);

/// Visits each point of each contact between solid colliders.
void tw_physics_visit_contacts(const tw_world *world,
                               void (*visit)(const tw_contact *contact, void *user), void *user);

/// The settings in force.
tw_physics tw_physics_settings(const tw_world *world);

/// The `tw_hooks.order` of the physics step, in the update phase. What moves kinematic bodies goes
/// before it.
enum {
    TW_ORDER_PHYSICS = 1000
};

/// A motion of the world, in the space of a parent with this world transform.
static inline tw_vec2 tw_motion_within(tw_transform parent, tw_vec2 motion) {
    motion = tw_rotate(motion, -parent.angle);
    return tw_xy(parent.scale.x != 0 ? motion.x / parent.scale.x : 0,
                 parent.scale.y != 0 ? motion.y / parent.scale.y : 0);
}

static inline tw_pose tw_pose_from(tw_transform transform) {
    return (tw_pose){transform.position, tw_direction(transform.angle)};
}

static inline tw_pose tw_pose_of(const tw_world *world, tw_entity entity) {
    return tw_pose_from(tw_world_transform(world, entity));
}

/// Checks every record of the world's physics against the others, in time linear in their number,
/// and names the first that is wrong. It holds between steps and in any system, and for a world
/// with no physics. The world's game must be this thread's, as it uses scratch memory.
bool tw_physics_validate(const tw_world *world, tw_failure *failure);

/// The `check_loaded` hook of `tw_physics_state`. Records that fail the validation are thrown away,
/// and the next step builds them anew from the components. So it accepts every save.
bool tw_physics_check_loaded(tw_world *world, tw_entity holder);
