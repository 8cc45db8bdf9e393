/// Steering, after Craig Reynolds's behaviours. Give an entity `tw_steering`, a `tw_velocity` and a
/// `tw_transform`, and then any of the behaviours. Each asks for a velocity, and they are added up
/// by weight. While none asks for anything, the entity coasts. Points are in world space.
///
///     tw_add(world, sheep, TW(tw_steering, .speed = 40), TW(tw_wander),
///            TW(tw_flee, .target = wolf, .radius = 80, .weight = 3));
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

typedef struct tw_steering {
    float speed;        ///< The most that it asks for, in pixels a second. Default: 60.
    float acceleration; ///< Pixels a second squared. Default: 200.
} tw_steering;
#define tw_steering_DEFAULTS (.speed = 60, .acceleration = 200)
TW_DECLARE_(tw_steering);

// These three use `point` if `target` is none, and ask for nothing if the target is gone. Every
// weight is 1 by default.

/// Heads for the target at full speed.
typedef struct tw_seek {
    tw_entity target;
    tw_vec2 point;
    float weight;
} tw_seek;
#define tw_seek_DEFAULTS (.weight = 1)
TW_DECLARE_(tw_seek);

/// Heads away from the target at full speed, while it is near.
typedef struct tw_flee {
    tw_entity target;
    tw_vec2 point;
    float radius; ///< Default: 64.
    float weight;
} tw_flee;
#define tw_flee_DEFAULTS (.radius = 64, .weight = 1)
TW_DECLARE_(tw_flee);

/// Heads for the target, and slows down to stop on it.
typedef struct tw_arrive {
    tw_entity target;
    tw_vec2 point;
    float radius; ///< It slows from this far out, or sooner if it must. Default: 32.
    float weight;
} tw_arrive;
#define tw_arrive_DEFAULTS (.radius = 32, .weight = 1)
TW_DECLARE_(tw_arrive);

/// Roams in smooth, random curves, from the stream "tw_wander".
typedef struct tw_wander {
    float turn_speed; ///< Its sharpest curve, in radians a second. Default: 2.
    tw_rect area;     ///< Outside this, it turns back. Default: none.
    float weight;     ///< Alone, a weight below 1 is a stroll.
    float heading_, curve_;
    bool has_begun_;
} tw_wander;
#define tw_wander_DEFAULTS (.turn_speed = 2, .weight = 1)
TW_DECLARE_(tw_wander);

/// Keeps away from the others that have this, and slows behind those that are in its way, so that a
/// horde queues for its target and is not crushed onto it. The cost grows with the neighbours that
/// each has, and not with the size of the horde.
typedef struct tw_separate {
    float radius; ///< It minds those whose position is nearer than this. Default: 16.
    float weight;
} tw_separate;
#define tw_separate_DEFAULTS (.radius = 16, .weight = 1)
TW_DECLARE_(tw_separate);

/// Swerves around each `tw_obstacle` that lies ahead.
typedef struct tw_avoid {
    float radius;     ///< Its own, with the room that it wants. Default: 8.
    float look_ahead; ///< Seconds of travel. Default: 0.75.
    float weight;     ///< Default: 4, so that it wins.
} tw_avoid;
#define tw_avoid_DEFAULTS (.radius = 8, .look_ahead = 0.75f, .weight = 4)
TW_DECLARE_(tw_avoid);

/// A circle to avoid. Needs a `tw_transform`, and ignores its scale.
typedef struct tw_obstacle {
    float radius; ///< Default: 16.
} tw_obstacle;
#define tw_obstacle_DEFAULTS (.radius = 16)
TW_DECLARE_(tw_obstacle);

TW_END_C
