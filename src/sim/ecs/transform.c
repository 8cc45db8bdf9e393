// Transforms: combining them down a family, and the history from which frames are interpolated.
#include "sim/ecs/internal.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_COMPONENT(tw_transform, position, angle, scale);
TW_ENGINE_COSMETIC(tw_last_transform, (tw_transform, transform), is_known);

tw_vec2 tw_transform_point(tw_transform transform, tw_vec2 point) {
    return tw_vec2_add(transform.position,
                       tw_rotate(tw_vec2_mul(point, transform.scale), transform.angle));
}

tw_transform tw_transform_combine(tw_transform parent, tw_transform child) {
    // Seen in a mirror, a turn goes the other way.
    bool is_mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    return (tw_transform){
        .position = tw_transform_point(parent, child.position),
        .angle = parent.angle + (is_mirrored ? -child.angle : child.angle),
        .scale = tw_vec2_mul(parent.scale, child.scale),
    };
}

static tw_transform own_transform(const tw_world *world, tw_entity entity) {
    const tw_transform *own = tw_get(world, entity, tw_transform);
    return own ? *own : (tw_transform){.scale = {1, 1}};
}

tw_transform tw_world_transform(const tw_world *world, tw_entity entity) {
    tw_transform at = own_transform(world, entity);
    while (entity = tw_parent_of(world, entity), !tw_is_none(entity))
        at = tw_transform_combine(own_transform(world, entity), at);
    return at;
}

void tw_remember_transforms(tw_world *world) {
    TW_EACH(world, (const tw_transform, now), (tw_last_transform, last)) {
        last->transform = *now;
        last->is_known = true;
    }
}

void tw_forget_transform(tw_world *world, tw_entity entity) {
    tw_last_transform *last = tw_get(world, entity, tw_last_transform);
    if (last)
        last->is_known = false;
}

void tw_teleport(tw_world *world, tw_entity entity, tw_vec2 position) {
    if (!tw_may_change(world, __func__))
        return;
    tw_transform *transform = tw_get(world, entity, tw_transform);
    if (!transform) {
        tw_mistake("ecs", "cannot teleport %s that %s", tw_label_entity(world, entity).text,
                   tw_is_alive(world, entity) ? "has no tw_transform"
                                              : tw_why_not_alive(world, entity));
        return;
    }
    transform->position = position;
    tw_forget_transform(world, entity);
}

bool tw_has_jumped(const tw_world *world, tw_entity entity) {
    for (; !tw_is_none(entity); entity = tw_parent_of(world, entity)) {
        const tw_last_transform *last = tw_get(world, entity, tw_last_transform);
        if (last && !last->is_known)
            return true;
    }
    return false;
}
