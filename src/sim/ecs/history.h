// Each transform as it was before this step, for drawing in between.
#pragma once

#include <tickwork/ecs.h>

/// Every entity with a `tw_transform` has one of these too, so a query can ask for both.
typedef struct tw_last_transform {
    tw_transform transform;
    bool is_known; ///< False after a spawn or a jump.
} tw_last_transform;
TW_DECLARE_(tw_last_transform);

/// The entity's own transform at `interpolation`, without its ancestors'.
static inline tw_transform tw_blend_transform(const tw_last_transform *last,
                                              const tw_transform *now, float interpolation) {
    // Measured back from the present, so that a thing at rest is drawn exactly where it is.
    float back = 1 - interpolation;
    tw_transform at = *now;
    if (!last->is_known || back == 0)
        return at;
    at.position = tw_vec2_lerp(now->position, last->transform.position, back);
    // A flip by the sign of the scale is a cut, not a squash through zero.
    if (now->scale.x * last->transform.scale.x >= 0 && now->scale.y * last->transform.scale.y >= 0)
        at.scale = tw_vec2_lerp(now->scale, last->transform.scale, back);
    if (now->angle != last->transform.angle)
        at.angle += tw_angle_between(now->angle, last->transform.angle) * back;
    return at;
}

/// Starts a step: notes where everything in `world` is.
void tw_remember_transforms(tw_world *world);

/// Makes `entity` be drawn where it is, with no motion, until the next step.
void tw_forget_transform(tw_world *world, tw_entity entity);
