// Moves bodies out of solid tiles. Bodies meet only the outline of a grid's cells, and from its
// outside. One whose middle is put inside them, or has a cell filled over it, would fall on through
// the ground. So it is moved to the nearest open cell, from where the outline pushes it clear.
#include "sim/physics/sync.h"
#include "sim/physics/tiles/collision.h"
#include <float.h>

/// Whether the cell has a solid piece: any, or with `point`, one that holds it.
static bool is_solid(const tw_tile_view *view, int x, int y, const tw_vec2 *point) {
    if (!tw_cell_range_contains(view->filled, (tw_cell){x, y}))
        return false;
    tw_tile_pieces pieces;
    tw_read_tile(view, x, y, &pieces);
    for (int i = 0; i < pieces.count; i++) {
        if (pieces.items[i].is_one_way)
            continue;
        tw_convex part = tw_tile_part(view, x, y, &pieces.items[i]);
        if (!point || tw_convex_contains(&part, tw_pose_at(tw_xy(0, 0)), *point))
            return true;
    }
    return false;
}

/// The shortest way from `point`, in cell (x, y), to just inside an open cell; or zero.
static tw_vec2 way_out(const tw_tile_view *view, int x, int y, tw_vec2 point) {
    const int farthest = 64; // Cells. A body that is deeper falls until it is not.
    const float inset = 0.05f;
    tw_vec2 size = view->grid->cell_size, best = {0, 0};
    float least = FLT_MAX;
    for (int ring = 1; ring <= farthest && (float)(ring - 1) * tw_min(size.x, size.y) < least;
         ring++) {
        for (int down = -ring; down <= ring; down++) {
            int stride = down == -ring || down == ring ? 1 : 2 * ring;
            for (int across = -ring; across <= ring; across += stride) {
                tw_vec2 cell = {(float)(x + across), (float)(y + down)};
                tw_vec2 way = {
                    tw_clamp(point.x, (cell.x + inset) * size.x, (cell.x + 1 - inset) * size.x),
                    tw_clamp(point.y, (cell.y + inset) * size.y, (cell.y + 1 - inset) * size.y)};
                way = tw_vec2_sub(way, point);
                if (tw_length(way) < least && !is_solid(view, x + across, y + down, NULL)) {
                    least = tw_length(way);
                    best = way;
                }
            }
        }
    }
    return best;
}

/// One collider speaks for its body, or two could pull it back and forth.
static bool is_main_collider(const tw_world *world, const tw_hierarchy_node *place) {
    return tw_same(place->entity, place->body) ||
           (!tw_has(world, place->body, tw_collider) &&
            tw_same(place->entity, tw_first_child(world, place->body)));
}

/// A body that a joint holds, or that hangs still with no weight, is where the game wants it: an
/// axle in a wall, or a gem in the rock.
static bool is_meant_to_stay(const tw_world *world, tw_entity entity) {
    const tw_body *body = tw_get(world, entity, tw_body);
    return (body->gravity_scale == 0 && body->velocity.x == 0 && body->velocity.y == 0) ||
           tw_joints_of(world, entity).count > 0;
}

void tw_push_out_of_tiles(tw_world *world, const tw_tile_view *view, const tw_hierarchy_node *place,
                          const tw_collider *collider) {
    if (collider->is_sensor || collider->shape.kind >= TW_SHAPE_CHAIN ||
        !(collider->layers & view->grid->mask) || !(view->grid->layers & collider->mask))
        return;
    int count;
    const tw_vec2 *points = tw_shape_points(&collider->shape, &count);
    tw_vec2 middle = {0, 0};
    for (int i = 0; i < count; i++)
        middle = tw_vec2_add_scaled(middle, points[i], 1 / (float)count);
    middle = tw_pose_within(view->pose, tw_pose_point(tw_pose_from(place->transform), middle));

    tw_vec2 size = view->grid->cell_size;
    tw_vec2 cell = {tw_floor(middle.x / size.x), tw_floor(middle.y / size.y)};
    if (!(tw_abs(cell.x) + tw_abs(cell.y) < 1e9f) ||
        !is_solid(view, (int)cell.x, (int)cell.y, &middle) || !is_main_collider(world, place) ||
        is_meant_to_stay(world, place->body))
        return;
    tw_vec2 way = tw_turned(view->pose.turn, way_out(view, (int)cell.x, (int)cell.y, middle));
    tw_transform *at = tw_get(world, place->body, tw_transform);
    at->position = tw_vec2_add(
        at->position,
        tw_motion_within(tw_world_transform(world, tw_parent_of(world, place->body)), way));
}
