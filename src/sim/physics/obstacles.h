// All that a query or a mover can meet: the world's colliders, and the cells of its tile grids.
#pragma once

#include "sim/physics/tiles/collision.h"
#include "sim/physics/world.h"

/// As `tw_physics_visit_path`. The motion may be zero.
void tw_visit_obstacles(const tw_world *world, tw_bounds bounds, tw_vec2 motion,
                        tw_shape_visitor *visit, void *user);

/// The same, with the grids found by an index, for a pass that makes many visits.
void tw_visit_indexed_obstacles(const tw_world *world, const tw_grid_index *grids, tw_bounds bounds,
                                tw_vec2 motion, tw_shape_visitor *visit, void *user);

/// As `tw_cast_convex_at`, but a hit always has a normal, and a part that starts deep inside
/// misses if it is on its way out.
tw_cast tw_cast_at_obstacle(const tw_placed_shape *shape, const tw_convex *moving, tw_pose from,
                            tw_vec2 motion, float skin, float tolerance);
