// How bodies and movers meet tile grids: an index of where the grids are, and the two corrections
// that patches.c's outlines need.
#pragma once

#include "sim/physics/hierarchy.h"
#include "sim/physics/tiles/tiles.h"

typedef struct tw_placed_grid {
    tw_entity entity;
    tw_tile_view view;
    tw_body_kind kind;
    tw_pose start, end; ///< Where it was as the step began, and where its velocity will take it.
    bool moves;         ///< Those differ.
} tw_placed_grid;

/// A world's grids, with a tree, so that a pass over many bodies or movers looks only at the grids
/// near each. It is in scratch memory, and is good until game code runs.
typedef struct tw_grid_index {
    tw_placed_grid *items;
    int count;
    tw_tree tree; ///< Its leaves cover each grid's cells and margin, from `start` to `end`.
    tw_tree_node *nodes;
} tw_grid_index;

tw_grid_index tw_grid_index_of(const tw_world *world);

/// How far around a collider the grid keeps its outline, for a push that comes within the step.
static inline float tw_grid_margin(const tw_tile_grid *grid) {
    const float cells = 4;
    return cells * tw_max(grid->cell_size.x, grid->cell_size.y);
}

/// Finds the grids along a path. The search's items are indices into `grids->items`.
static inline tw_tree_search tw_find_grids(const tw_grid_index *grids, tw_bounds bounds,
                                           tw_vec2 motion) {
    return tw_tree_find_along(&grids->tree, grids->nodes, bounds, motion);
}

/// Moves a dynamic body to the nearest open cell, if the middle of this collider of it is in a
/// solid one. `place` is the collider's.
void tw_push_out_of_tiles(tw_world *world, const tw_tile_view *view, const tw_hierarchy_node *place,
                          const tw_collider *collider);

/// Rewinds the bodies that went into a static grid where it had no patch.
void tw_stop_at_tiles(tw_sim *sim, tw_slots awake);
