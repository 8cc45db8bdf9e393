// What the stock components share.
#pragma once

#include "base/context.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/components.h>
#include <tickwork/game.h>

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

/// Notes that counting starts with the next step, unless a start has been noted. Call it when a
/// component is added: that may be after this step's count, as in an enter hook.
void tw_start_counting(uint64_t *first_step);

/// Whether this step counts. It notes the start of a component that was overwritten, with no hook.
bool tw_step_counts(uint64_t *first_step);

/// Adds this step to an age, if it counts, and says whether it did.
bool tw_grow_older(tw_age *age);

/// How far the picture being drawn lies before the last step, in steps; 0 outside drawing.
static inline float tw_steps_back(void) {
    const tw_context *context = tw_context_current();
    return context && context->activity == TW_IN_DRAW ? 1 - context->interpolation : 0;
}

static inline bool tw_is_area(tw_rect rect) {
    return rect.width > 0 || rect.height > 0;
}

/// `v`, shortened to `limit` if it is longer.
static inline tw_vec2 tw_limit(tw_vec2 v, float limit) {
    return tw_dot(v, v) > limit * limit ? tw_vec2_scale(v, tw_max(limit, 0) / tw_length(v)) : v;
}

/// The part of a gap that is left after one step, if it falls to 37% in 1 / `rate` seconds.
static inline float tw_decay(float rate) {
    return rate > 0 ? tw_exp(-rate * tw_time()->delta) : 1;
}

/// The inverse of `tw_transform_point`. Along an axis whose scale is zero, it gives zero.
tw_vec2 tw_point_within(tw_transform transform, tw_vec2 point);

/// A point of the world in the space that the entity's own position is in.
tw_vec2 tw_point_beside(const tw_world *world, tw_entity entity, tw_vec2 world_point);

/// The fastest velocity, up to `speed`, from which `acceleration` can still stop at `offset`.
tw_vec2 tw_arrival_velocity(tw_vec2 offset, float speed, float acceleration);

/// Changes a velocity toward `wanted`, by one step of `acceleration` at most.
void tw_accelerate_to(tw_velocity *velocity, tw_vec2 wanted, float acceleration);

/// The state of a finger, or of `TW_POINTER`.
tw_touch_state tw_finger(int finger);
