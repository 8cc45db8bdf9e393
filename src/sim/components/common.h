// What the stock components share: the order of their systems, counting steps, and some geometry.
// Each component is a description and a `TW_HOOKS`, as a game's own would be.
#pragma once

#include "base/context.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/components.h>
#include <tickwork/ecs.h>
#include <tickwork/game.h>
#include <tickwork/physics/crowd.h>

/// The order of their systems, which docs/components.md promises.
enum {
    // In the update phase.
    TW_ORDER_TOUCH = 0,
    TW_ORDER_CONTROL = 10,
    TW_ORDER_STEERING = 20,
    TW_ORDER_MOTION = 30,
    TW_ORDER_LIMITS = 40,
    // In the finish phase.
    TW_ORDER_TIME = 0,
    TW_ORDER_PAN = 10,
    TW_ORDER_FOLLOW = 20,
    TW_ORDER_OFF_SCREEN = 30,
    TW_ORDER_PARTICLES = 40,
    TW_ORDER_EMITTERS = 50,
};

/// A component that counts steps starts with the step after it is added, whether that happens
/// before or after its system runs. Its added hook calls this, which sets `first_step` if it is 0.
void tw_start_counting(uint64_t *first_step);

/// Whether this step counts. It also starts a component that was overwritten, which runs no hook.
bool tw_step_counts(uint64_t *first_step);

/// Adds this step to an age, if it counts, and says whether it did.
bool tw_advance_age(tw_age *age);

/// How far the picture being drawn lies before the last step, in steps; 0 outside drawing.
static inline float tw_steps_back(void) {
    const tw_context *context = tw_context_current();
    return context && context->activity == TW_IN_DRAW ? 1 - context->interpolation : 0;
}

/// A rectangle with no size stands for "none" or "all of it".
static inline bool tw_has_size(tw_rect rect) {
    return rect.width > 0 || rect.height > 0;
}

/// The size of `region`, or of the whole image if that has none.
static inline tw_vec2 tw_region_size(tw_image_id image, tw_rect region) {
    return tw_has_size(region) ? tw_xy(region.width, region.height) : tw_image_size(image);
}

/// The size that a picture had before its empty margins were trimmed off.
static inline tw_vec2 tw_untrimmed_size(tw_rect region, tw_trim trim) {
    return tw_xy(region.width + (float)(trim.left + trim.right),
                 region.height + (float)(trim.top + trim.bottom));
}

/// `v`, shortened to `limit` if it is longer.
static inline tw_vec2 tw_clamp_length(tw_vec2 v, float limit) {
    return tw_dot(v, v) > limit * limit ? tw_vec2_scale(v, tw_max(limit, 0) / tw_length(v)) : v;
}

/// The part of a gap that is left after one step, if it falls to 37% in 1 / `rate` seconds.
static inline float tw_decay(float rate) {
    return rate > 0 ? tw_exp(-rate * tw_time()->delta) : 1;
}

/// The inverse of `tw_transform_point`. Along an axis whose scale is zero, it gives zero.
tw_vec2 tw_local_point(tw_transform transform, tw_vec2 point);

/// Takes a point of the world to the space of the entity's parent, which its position is in.
tw_vec2 tw_point_in_parent(const tw_world *world, tw_entity entity, tw_vec2 world_point);

/// The fastest velocity, up to `speed`, from which `acceleration` can still stop at `offset`.
tw_vec2 tw_arrival_velocity(tw_vec2 offset, float speed, float acceleration);

/// Changes a velocity toward `wanted`, by one step of `acceleration` at most.
void tw_accelerate_to(tw_velocity *velocity, tw_vec2 wanted, float acceleration);

/// The state of a player's finger, or of their `TW_POINTER`.
tw_touch_state tw_finger(int player, int finger);

/// The players below this number may have a pointer and fingers.
int tw_pointing_player_limit(void);

/// The entities that have `tw_separate`, in scratch memory.
typedef struct tw_neighbours {
    tw_crowd crowd;
    const float *xs, *ys; ///< Of the crowd's members, with room to read a vector from the last.
} tw_neighbours;

/// One neighbour pushes with 0 at the radius, 1 at 62% of it, and ever more from there.
typedef struct tw_pressure {
    tw_vec2 push;
    float blocking; ///< What those ahead push against the heading, whatever those behind do.
    int coincident; ///< How many are too near to give a direction, the asker among them.
} tw_pressure;

tw_neighbours tw_neighbours_of(const tw_world *world);

/// `heading` has a length of 1 or 0, and `radius` is above zero.
tw_pressure tw_pressure_at(const tw_neighbours *neighbours, tw_vec2 point, float radius,
                           tw_vec2 heading);

/// In a draw system, draws what `tw_show_physics` shows.
void tw_draw_physics(const tw_world *world);
