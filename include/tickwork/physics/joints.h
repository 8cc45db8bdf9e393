/// A joint is an entity that holds two bodies together. It is removed when either of them is.
///
///     tw_entity axle = tw_join_revolute(world, cart, wheel, tw_xy(40, 100));
///     tw_get(world, axle, tw_joint)->motor = (tw_joint_motor){.speed = 10, .max_force = 50000};
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

/// Each leaves one thing free, its `position`, on which the spring, the limit and the motor act.
typedef enum tw_joint_kind {
    /// A hinge. Its position is b's angle from `angle`. With a limit or a spring it counts whole
    /// turns, so those work at any angle; a free hinge's is within half a turn.
    TW_JOINT_REVOLUTE,
    TW_JOINT_PRISMATIC, ///< A slider. Its position is how far b's anchor is along `axis`.
    TW_JOINT_WHEEL,     ///< A slider on which b also turns. The motor turns it.
    /// A rod of `length`. With a spring, a limit or a motor, those take the rod's place: a limit
    /// alone makes a rope. Its position is the distance between the anchors.
    TW_JOINT_DISTANCE,
    TW_JOINT_WELD, ///< Rigid; or with a spring, it bends.
    /// Drags b's anchor by its spring toward `anchor_a`, with at most the motor's `max_force`.
    TW_JOINT_POINTER,
} tw_joint_kind;

/// Pulls the position toward 0, or a distance joint's toward its `length`.
typedef struct tw_joint_spring {
    float hertz;   ///< How often it would swing in a second. 0 is no spring.
    float damping; ///< 0 swings for long, and 1 just fails to overshoot.
} tw_joint_spring;

/// Keeps the position from `low` to `high`, unless both are 0.
typedef struct tw_joint_limit {
    float low, high;
} tw_joint_limit;

typedef struct tw_joint_motor {
    /// Of the position, in a second. At 0, the motor is friction. However strong, it stops at a
    /// limit.
    float speed;
    float max_force; ///< A torque, where it turns. 0 is no motor.
} tw_joint_motor;

/// Any of it may change at any time. A joint with a NaN, or a limit that is upside down, is refused
/// with an error and holds nothing until it is mended.
typedef struct tw_joint {
    tw_joint_kind kind;
    tw_entity a, b;             ///< Bodies. If one is none, that end is fixed to the world.
    tw_vec2 anchor_a, anchor_b; ///< From each body's position, turning with it; never scaled.
    tw_vec2 axis;               ///< Of a slider, turning with a. Default: {1, 0}.
    float angle;                ///< b's angle less a's, at rest.
    float length;
    tw_joint_spring spring;
    tw_joint_limit limit;
    tw_joint_motor motor;
    float break_force; ///< Above this `force` it breaks, and is removed. Default: it never does.
    bool collides;     ///< Whether its two bodies still collide with each other.

    float position; ///< To read.
    tw_vec2 force;  ///< To read: what it did to b in the last step, and about b's anchor.
    float torque;

    float impulses_[7];
    uint32_t digest_;
    tw_entity held_[2];
    bool counts_turns_;
} tw_joint;
#define tw_joint_DEFAULTS (.axis = {1, 0})
TW_DECLARE_(tw_joint);

/// The event for a joint that broke. It can still be read until the step ends.
typedef struct tw_joint_broke {
    tw_entity joint, a, b;
} tw_joint_broke;
TW_DECLARE_(tw_joint_broke);

// Each of these spawns a joint that is at rest as the bodies stand now. Points and axes are in
// world space.

tw_entity tw_join_revolute(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point);
tw_entity tw_join_weld(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point);
tw_entity tw_join_prismatic(tw_world *world, tw_entity a, tw_entity b, tw_vec2 point, tw_vec2 axis);
tw_entity tw_join_distance(tw_world *world, tw_entity a, tw_entity b, tw_vec2 on_a, tw_vec2 on_b);

/// About the wheel's position, with a suspension of 4 Hz along `axis`.
tw_entity tw_join_wheel(tw_world *world, tw_entity chassis, tw_entity wheel, tw_vec2 axis);

/// Takes hold of `body` at `point`. Write the joint's `anchor_a` to drag it, and remove the joint
/// to let go.
tw_entity tw_join_pointer(tw_world *world, tw_entity body, tw_vec2 point);

TW_END_C
