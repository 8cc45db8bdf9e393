// Builds the tree of a world's tile grids, with each leaf around its grid's path over this step.
#include "sim/physics/sync.h"
#include "sim/physics/tiles/collision.h"
#include <math.h>
#include <tickwork/time.h>

/// Finds where a kinematic grid starts and ends this step.
static void trace(tw_placed_grid *grid, const tw_hierarchy *hierarchy, const tw_body *body) {
    tw_hierarchy_node own = tw_hierarchy_resolve(hierarchy, grid->entity);
    float delta = tw_time()->delta;
    grid->start = tw_pose_from(own.has_jumped ? own.transform : own.start);
    grid->end = (tw_pose){tw_vec2_add_scaled(own.transform.position, body->velocity, delta),
                          tw_direction(own.transform.angle + body->spin * delta)};
    grid->moves = !tw_same_bytes(&grid->start, &grid->end, sizeof grid->start);
}

static tw_bounds bounds_of(const tw_placed_grid *grid) {
    const tw_cell_range *filled = &grid->view.filled;
    tw_vec2 size = grid->view.grid->cell_size;
    tw_vec2 low = tw_vec2_mul(tw_xy((float)filled->low.x, (float)filled->low.y), size);
    tw_vec2 high = tw_vec2_mul(tw_xy((float)filled->high.x + 1, (float)filled->high.y + 1), size);
    tw_convex box = {4, .radius = tw_grid_margin(grid->view.grid),
                     .points = {low, {high.x, low.y}, high, {low.x, high.y}}};
    tw_bounds now = tw_convex_bounds(&box, grid->view.pose);
    if (!grid->moves)
        return now;
    tw_bounds path =
        tw_bounds_union(tw_convex_bounds(&box, grid->start), tw_convex_bounds(&box, grid->end));
    // A grid whose velocity is refused still stands where it is.
    return isfinite(path.low.x + path.low.y + path.high.x + path.high.y)
               ? tw_bounds_union(now, path)
               : now;
}

tw_grid_index tw_grid_index_of(const tw_world *world) {
    int most = tw_count(world, tw_tile_grid);
    if (most == 0)
        return (tw_grid_index){0};
    tw_grid_index grids = {tw_scratch(tw_placed_grid, most),
                           .nodes = tw_scratch(tw_tree_node, 2 * most + 1)};
    tw_hierarchy hierarchy = tw_hierarchy_begin(world);
    TW_EACH(world, (tw_entity, entity), (const tw_tile_grid, cells),
            TW_OPTIONAL(const tw_body, body)) {
        tw_placed_grid *grid = &grids.items[grids.count++];
        tw_tile_view view = tw_tile_view_of(world, entity, cells);
        *grid = (tw_placed_grid){entity,    view,      body ? body->kind : TW_STATIC,
                                 view.pose, view.pose, false};
        if (tw_cell_range_is_empty(view.filled))
            continue;
        if (body && body->kind == TW_KINEMATIC)
            trace(grid, &hierarchy, body);
        tw_tree_insert(&grids.tree, grids.nodes, bounds_of(grid), grids.count - 1);
    }
    return grids;
}
