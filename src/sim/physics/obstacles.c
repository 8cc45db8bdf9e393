// Visits colliders through the broad phase, and tile grids cell by cell. A grid's patches are
// passed over, as they exist only near bodies.
#include "sim/physics/obstacles.h"

typedef struct visitor {
    const tw_world *world;
    tw_shape_visitor *visit;
    void *user;
    float limit;
} visitor;

static float visit_collider(const tw_placed_shape *shape, void *user) {
    visitor *work = user;
    if (shape->collider->shape.kind != TW_SHAPE_EDGES ||
        !tw_has(work->world, shape->entity, tw_tile_patch))
        work->limit = tw_min(work->limit, work->visit(shape, work->user));
    return work->limit;
}

/// What `bounds` cover on their way while they are between two heights.
static tw_bounds sweep_between(tw_bounds bounds, tw_vec2 motion, float top, float bottom) {
    float from = 0, to = 1;
    if (motion.y != 0) {
        from = tw_clamp((top - bounds.high.y) / motion.y, 0, 1);
        to = tw_clamp((bottom - bounds.low.y) / motion.y, 0, 1);
    }
    return tw_bounds_union(tw_bounds_moved(bounds, tw_vec2_scale(motion, from)),
                           tw_bounds_moved(bounds, tw_vec2_scale(motion, to)));
}

static void visit_cell(visitor *work, const tw_tile_view *view, tw_placed_shape shape, int x,
                       int y) {
    tw_tile_pieces pieces;
    tw_read_tile(view, x, y, &pieces);
    for (int i = 0; i < pieces.count && work->limit >= 0; i++) {
        tw_convex part = tw_tile_part(view, x, y, &pieces.items[i]);
        tw_collider collider = tw_tile_collider(view->grid, pieces.items[i].is_one_way);
        shape.convex = &part;
        shape.collider = &collider;
        work->limit = tw_min(work->limit, work->visit(&shape, work->user));
    }
}

// Rows, and the cells of each, are taken in the order of the motion, so a hit spares the rest.
static void visit_grid(visitor *work, tw_entity entity, const tw_tile_view *view, tw_body_kind kind,
                       tw_bounds bounds, tw_vec2 motion) {
    tw_placed_shape shape = {.pose = view->pose,
                             .up = tw_turned(view->pose.turn, tw_xy(0, -1)),
                             .entity = entity,
                             .body = entity,
                             .kind = kind};
    bounds = tw_tile_bounds(view, bounds);
    motion = tw_unturned(view->pose.turn, motion);
    tw_vec2 size = view->grid->cell_size;
    tw_cell_range all =
        tw_tiles_under(view, tw_bounds_union(bounds, tw_bounds_moved(bounds, motion)));
    for (int row = 0; row <= all.high.y - all.low.y && work->limit >= 0; row++) {
        int y = motion.y < 0 ? all.high.y - row : all.low.y + row;
        float top = ((float)y - 0.01f) * size.y, bottom = ((float)y + 1.01f) * size.y;
        float limit = -1;
        tw_cell_range run = all;
        for (int column = 0; column <= all.high.x - all.low.x && work->limit >= 0; column++) {
            if (limit != work->limit) {
                limit = work->limit;
                run = tw_tiles_under(
                    view, sweep_between(bounds, tw_vec2_scale(motion, limit), top, bottom));
            }
            int x = motion.x < 0 ? run.high.x - column : run.low.x + column;
            if (!tw_cell_range_contains(run, (tw_cell){x, y}))
                break;
            if (view->reader || tw_tile_in(view, x, y) != TW_TILE_EMPTY)
                visit_cell(work, view, shape, x, y);
        }
    }
}

void tw_visit_obstacles(const tw_world *world, tw_bounds bounds, tw_vec2 motion,
                        tw_shape_visitor *visit, void *user) {
    visitor work = {world, visit, user, 1};
    tw_physics_visit_path(world, bounds, motion, visit_collider, &work);
    TW_EACH(world, (tw_entity, entity), (const tw_tile_grid, grid),
            TW_OPTIONAL(const tw_body, body)) {
        tw_tile_view view = tw_tile_view_of(world, entity, grid);
        visit_grid(&work, entity, &view, body ? body->kind : TW_STATIC, bounds, motion);
    }
}

void tw_visit_indexed_obstacles(const tw_world *world, const tw_grid_index *grids, tw_bounds bounds,
                                tw_vec2 motion, tw_shape_visitor *visit, void *user) {
    visitor work = {world, visit, user, 1};
    tw_physics_visit_path(world, bounds, motion, visit_collider, &work);
    for (tw_tree_search search = tw_find_grids(grids, bounds, motion); tw_tree_next(&search);) {
        const tw_placed_grid *grid = &grids->items[search.item];
        visit_grid(&work, grid->entity, &grid->view, grid->kind, bounds, motion);
    }
}

tw_cast tw_cast_at_obstacle(const tw_placed_shape *shape, const tw_convex *moving, tw_pose from,
                            tw_vec2 motion, float skin, float tolerance) {
    tw_cast cast =
        tw_cast_convex_at(shape->convex, shape->pose, moving, from, motion, skin, tolerance);
    if (!cast.is_hit || cast.normal.x != 0 || cast.normal.y != 0)
        return cast;
    tw_manifold contact =
        tw_collide(shape->convex, shape->pose, moving, from, skin + tolerance, 4 * tolerance);
    cast.is_hit = contact.count > 0 && tw_dot(contact.normal, motion) < -1e-5f * tw_length(motion);
    cast.normal = contact.normal;
    cast.point = tw_vec2_add(shape->pose.position, contact.points[0].offset);
    return cast;
}
