// A mover in the middle of its move, and how it feels its way.
#pragma once

#include "sim/physics/obstacles.h"
#include <tickwork/physics/mover.h>

typedef struct tw_walker {
    tw_world *world;
    tw_entity entity;
    tw_mover *mover;
    const tw_collider *collider;
    tw_convex part;
    tw_pose pose;
    tw_vec2 up;       ///< Zero with no gravity.
    float min_upward; ///< The cosine of the steepest ground.
    /// It keeps this far from everything. Casts stop at half of it, so what it slides along, and
    /// the seams in that, are never in its way.
    float skin;
    float delta;
    const tw_grid_index *grids;
    tw_entity ignored; ///< A body.
    tw_entity only;    ///< A body; or none, for it to meet them all.
} tw_walker;

typedef struct tw_bump {
    bool is_hit;
    float fraction; ///< Where it is a skin away, which may be behind it.
    tw_vec2 point, normal;
    tw_vec2 footing; ///< The normal of the ground at the point; zero if it cannot stand there.
    tw_entity body;
    bool is_dynamic;
} tw_bump;

/// What it would meet first on its way from `from`.
tw_bump tw_walker_cast(const tw_walker *walker, tw_vec2 from, tw_vec2 motion);

/// How far a point lies above its lowest point, were it at `position`.
float tw_walker_height_of(const tw_walker *walker, tw_vec2 position, tw_vec2 point);

/// Moves it out of what it overlaps. False if it is still well inside something.
bool tw_walker_get_clear(tw_walker *walker);
