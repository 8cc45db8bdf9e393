// What entities inherit from their ancestors. Each ancestor is worked out once and remembered, so a
// pass over a hierarchy takes time in proportion to its size, however deep it is.
#pragma once

#include "sim/physics/geometry/geometry.h"

/// An entity with all of its ancestors applied.
typedef struct tw_inheritance {
    tw_entity entity;       ///< None for the world itself, which is above every root.
    tw_transform transform; ///< In world space.
    tw_transform start;     ///< The same, as the step began.
    bool has_jumped;        ///< As `tw_has_jumped` says. Then `start` means nothing.
    tw_entity body;         ///< As `tw_body_of` gives it.
    tw_transform on_body;   ///< In that body's space.
} tw_inheritance;

struct tw_sim;

/// A world has one at a time: starting another ends the use of the last.
typedef struct tw_lineage {
    const tw_world *world;
    struct tw_ancestors *known;
    /// If set, it is given each ancestor, from the top down, just before that is read. It may write
    /// the ancestor's transform, but not use the lineage.
    void (*visit)(struct tw_sim *sim, tw_entity entity, const tw_inheritance *parent);
    struct tw_sim *sim;
} tw_lineage;

/// Starts with nothing remembered.
tw_lineage tw_lineage_anew(const tw_world *world);

/// For a look at one entity. Its nearest ancestors are read afresh, and those far above it are as
/// they were last read in this step. So building a long chain does not walk it at each link.
tw_lineage tw_lineage_around(const tw_world *world, tw_entity entity);

/// That of the entity's parent. It lasts until the lineage is next used.
const tw_inheritance *tw_inheritance_above(const tw_lineage *lineage, tw_entity entity);

tw_inheritance tw_inheritance_of(const tw_lineage *lineage, tw_entity entity);

static inline tw_pose tw_pose_from(tw_transform transform) {
    return (tw_pose){transform.position, tw_direction(transform.angle)};
}
