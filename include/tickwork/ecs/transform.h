/// Where an entity is. Drawing blends each transform from the last step to this one, so motion is
/// smooth at any frame rate.
#pragma once

#include <tickwork/ecs/world.h>

TW_BEGIN_C

/// Scales, then turns, then moves. Relative to the parent, if the entity has one.
typedef struct tw_transform {
    tw_vec2 position;
    float angle;
    tw_vec2 scale;
} tw_transform;
#define tw_transform_DEFAULTS (.scale = {1, 1})
TW_DECLARE_(tw_transform);

/// Moves `entity` to `position` with no motion drawn in between, for it or its children.
void tw_teleport(tw_world *world, tw_entity entity, tw_vec2 position);

/// Whether the entity or an ancestor was spawned, teleported or given another parent in this step.
/// Code that follows an entity should then teleport too.
bool tw_has_jumped(const tw_world *world, tw_entity entity);

/// The entity's transform in the world, with its ancestors' applied. One that has no transform
/// counts as the default, and so does a stale handle.
tw_transform tw_world_transform(const tw_world *world, tw_entity entity);

/// The same at the moment that is being drawn, between the last step and this one. As its sprite
/// is, an entity that keeps up with a gliding camera is moved by up to half a pixel of the picture,
/// so that it holds still there. Outside drawing it equals `tw_world_transform`.
tw_transform tw_drawn_transform(const tw_world *world, tw_entity entity);

/// Takes a point from the transform's own space to the space around it.
tw_vec2 tw_transform_point(tw_transform transform, tw_vec2 point);

/// `child` in the space around `parent`. Scales multiply and angles add, so nothing ever shears.
tw_transform tw_transform_combine(tw_transform parent, tw_transform child);

TW_END_C
