// A world's tile grids, with a tree of where they are, so that a pass over many bodies or movers
// looks only at the grids near each. It is in scratch memory, and is good until game code runs.
#pragma once

#include "sim/physics/geometry/tree.h"
#include "sim/physics/tiles/tiles.h"

typedef struct tw_placed_grid {
    tw_entity entity;
    tw_tile_view view;
    tw_body_kind kind;
    tw_pose start, end; ///< Where it was as the step began, and where its velocity will take it.
    bool moves;         ///< Those differ.
} tw_placed_grid;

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

/// Its items are places in `items`.
static inline tw_tree_search tw_find_grids(const tw_grid_index *grids, tw_bounds bounds,
                                           tw_vec2 motion) {
    return tw_tree_find_along(&grids->tree, grids->nodes, bounds, motion);
}
