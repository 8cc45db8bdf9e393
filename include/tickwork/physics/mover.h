/// A character that goes where the game says, and slides along what is in its way.
///
///     tw_spawn(world, TW(tw_transform), TW(tw_mover), TW(tw_collider, .shape = tw_box(10, 14)));
///
///     mover->velocity.x = 120 * tw_axis(0, "left", "right");
///     if (mover->is_grounded && tw_pressed(0, "jump"))
///         mover->velocity.y = -200;
///
/// Up is against the world's gravity. With no gravity nothing is ground, which suits a game that is
/// seen from above.
#pragma once

#include <tickwork/physics/body.h>

TW_BEGIN_C

/// Needs a `tw_transform`, and a `tw_collider` of any shape but a chain. Adding it makes its entity
/// a kinematic body, which other bodies bump into and sensors notice. It moves just after the
/// physics step, so that it rides platforms exactly; contacts tell of that move a step later.
typedef struct tw_mover {
    tw_vec2 velocity;     ///< Relative to its ground. Gravity adds to it, and obstacles take away.
    float gravity_scale;  ///< Default: 1.
    float max_fall_speed; ///< Default: no limit.
    float max_slope;      ///< The steepest ground, in radians, up to 1.5. Default: 50 degrees.
    float step_height;    ///< It walks up ledges as high as this. Default: 4.
    float snap_distance;  ///< It stays on ground that drops by as much as this. Default: 4.
    float push_force;     ///< The most that it pushes a dynamic body with. Default: 1,000.
    bool drops_through;   ///< Set it to fall through one-way platforms. Each move clears it.

    // What its last move found.
    bool is_grounded;
    bool is_on_wall;
    bool is_on_ceiling;
    bool is_crushed;         ///< It is inside something, and found no way out.
    tw_entity ground, wall;  ///< Bodies, or colliders that have none; or none.
    tw_entity ceiling;       ///< The same.
    tw_vec2 ground_normal;   ///< Out of the ground, or zero.
    tw_vec2 wall_normal;     ///< The same.
    tw_vec2 ground_velocity; ///< How fast the ground carried it. Add it to keep it in a jump.
    float landing_speed;     ///< How fast it was falling, if it has just landed; or 0.
    uint32_t air_steps;      ///< Since it was last grounded, for a jump that is a little late.
    tw_vec2 foot_, foot_on_ground_;
    tw_vec2 moved_from_, moved_to_;
} tw_mover;
#define tw_mover_DEFAULTS                                                               \
    (.gravity_scale = 1, .max_slope = 0.8726646f, .step_height = 4, .snap_distance = 4, \
     .push_force = 1000)
TW_DECLARE_(tw_mover);

TW_END_C
