// The public `tw_join_` calls, which make joints from points in the world.
#include "sim/physics/world.h"

/// The entity's body; or itself, as a collider with none is static.
static tw_entity body_or_self(const tw_world *world, tw_entity entity) {
    tw_entity body = tw_body_of(world, entity);
    return tw_is_none(body) ? entity : body;
}

/// Spawns a joint whose anchors and axis are given in world space.
static tw_entity join(tw_world *world, tw_joint joint) {
    joint.a = body_or_self(world, joint.a);
    joint.b = body_or_self(world, joint.b);
    tw_pose a = tw_pose_of(world, joint.a);
    tw_pose b = tw_pose_of(world, joint.b);
    joint.length = tw_distance(joint.anchor_a, joint.anchor_b);
    joint.anchor_a = tw_pose_within(a, joint.anchor_a);
    joint.anchor_b = tw_pose_within(b, joint.anchor_b);
    joint.axis = tw_unturned(a.turn, joint.axis);
    joint.angle = tw_angle(tw_unturned(a.turn, b.turn));
    return tw_spawn(world, TW_FROM(tw_joint, &joint));
}

static tw_joint at_point(tw_joint_kind kind, tw_entity a, tw_entity b, tw_vec2 point) {
    return TW_MAKE(tw_joint, .kind = kind, .a = a, .b = b, .anchor_a = point, .anchor_b = point);
}

tw_entity tw_join_revolute(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point) {
    return join(world, at_point(TW_JOINT_REVOLUTE, a, b, point));
}

tw_entity tw_join_weld(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point) {
    return join(world, at_point(TW_JOINT_WELD, a, b, point));
}

tw_entity tw_join_prismatic(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point,
                            tw_vec2 axis) {
    tw_joint joint = at_point(TW_JOINT_PRISMATIC, a, b, point);
    joint.axis = axis;
    return join(world, joint);
}

tw_entity tw_join_distance(tw_world *world, tw_entity a, tw_entity b, tw_vec2 on_a, tw_vec2 on_b) {
    return join(world, TW_MAKE(tw_joint, .kind = TW_JOINT_DISTANCE, .a = a, .b = b,
                               .anchor_a = on_a, .anchor_b = on_b));
}

tw_entity tw_join_wheel(tw_world *world, tw_entity chassis, tw_entity wheel, tw_vec2 axis) {
    tw_joint joint = at_point(TW_JOINT_WHEEL, chassis, wheel, tw_pose_of(world, wheel).position);
    joint.axis = axis;
    joint.spring = (tw_joint_spring){.hertz = 4, .damping = 0.7f};
    return join(world, joint);
}

tw_entity tw_join_pointer(tw_world *world, tw_entity body, tw_vec2 point) {
    // Enough to haul a hundred times its weight, but not to drag it through a wall.
    const float strength = 1000; // Metres a second squared.
    tw_joint joint = at_point(TW_JOINT_POINTER, (tw_entity){0}, body, point);
    joint.spring = (tw_joint_spring){.hertz = 5, .damping = 0.7f};
    joint.motor.max_force =
        strength * tw_physics_settings(world).pixels_per_meter * tw_mass_of(world, body).mass;
    return join(world, joint);
}
