// A tile's collision shapes. As its map loads, the shapes that were drawn on it are cut into convex
// pieces; later those are placed in a cell, flipped as its gid says.
#include "sim/tiles/map_store.h"
#include <assert.h>

enum {
    ROUND_CORNERS = 16,
    MAX_CORNERS = 256, ///< Of a shape as it was drawn.
    MAX_REACH = 32,    ///< In cells, from a tile's own.
};

/// In pixels. Shapes are drawn by eye, and one that misses its tile's edge by a hair would leave a
/// crack or a lip in the ground.
static const float snap_distance = 0.5f;
static const float line_thickness = 1;

typedef struct cutter {
    const tw_object_data *shape;
    tw_vec2 size; ///< Of the tile's picture.
    tw_vec2 isometric_grid;
    tw_piece_list pieces;
    bool is_one_way;
} cutter;

static float snapped(float place, float end) {
    return tw_abs(place) < snap_distance ? 0 : tw_abs(place - end) < snap_distance ? end : place;
}

static tw_vec2 projected(const cutter *work, tw_vec2 point) {
    tw_vec2 grid = work->isometric_grid;
    if (!(grid.x > 0 && grid.y > 0))
        return point;
    return tw_xy(((point.x - point.y) / grid.y + 1) * grid.x / 2,
                 (point.x + point.y) / 2 + work->size.y - grid.y);
}

/// Takes a point of the shape to the pixels of the tile's picture.
static tw_vec2 on_tile(const cutter *work, tw_vec2 point) {
    tw_vec2 pivot = projected(work, work->shape->position);
    point = projected(work, tw_vec2_add(work->shape->position, point));
    if (work->shape->angle != 0)
        point = tw_vec2_add(pivot, tw_rotate(tw_vec2_sub(point, pivot), work->shape->angle));
    return tw_xy(snapped(point.x, work->size.x), snapped(point.y, work->size.y));
}

static void add_polygon(cutter *work, const tw_vec2 *points, int count) {
    assert(count <= MAX_CORNERS);
    tw_vec2 corners[MAX_CORNERS];
    for (int i = 0; i < count; i++)
        corners[i] = on_tile(work, points[i]);
    tw_split_polygon(corners, count, work->is_one_way, &work->pieces);
}

// An ellipse, or with smaller radii, a capsule.
static void add_round(cutter *work, tw_vec2 radii) {
    const int quarter = ROUND_CORNERS / 4;
    tw_vec2 half = tw_vec2_scale(work->shape->size, 0.5f), straight = tw_vec2_sub(half, radii);
    tw_vec2 points[ROUND_CORNERS + 4];
    for (int i = 0; i < TW_COUNT(points); i++) {
        int side = i / (quarter + 1);
        tw_vec2 sign = {side == 0 || side == 3 ? 1 : -1, side < 2 ? 1 : -1};
        tw_vec2 out = tw_direction(TW_TAU * (float)(i - side) / ROUND_CORNERS);
        points[i] =
            tw_vec2_add(tw_vec2_add(half, tw_vec2_mul(straight, sign)), tw_vec2_mul(out, radii));
    }
    add_polygon(work, points, TW_COUNT(points));
}

// A line is the top of a floor, or the outer face of a wall.
static void add_line(cutter *work, tw_vec2 from, tw_vec2 to) {
    from = on_tile(work, from);
    to = on_tile(work, to);
    bool is_wall = tw_abs(to.y - from.y) > 2 * tw_abs(to.x - from.x);
    tw_vec2 depth = !is_wall
                        ? tw_xy(0, line_thickness)
                        : tw_xy(from.x + to.x > work->size.x ? -line_thickness : line_thickness, 0);
    tw_vec2 corners[] = {from, to, tw_vec2_add(to, depth), tw_vec2_add(from, depth)};
    tw_split_polygon(corners, TW_COUNT(corners), work->is_one_way, &work->pieces);
}

static void add_shape(cutter *work) {
    const tw_object_data *shape = work->shape;
    tw_vec2 size = shape->size;
    float radius = tw_min(size.x, size.y) / 2;
    switch (shape->shape) {
    case TW_OBJECT_RECTANGLE:
        if (size.y == 0 || size.x == 0)
            add_line(work, tw_xy(0, 0), size);
        else
            add_polygon(work, (tw_vec2[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4);
        break;
    case TW_OBJECT_ELLIPSE: add_round(work, tw_vec2_scale(size, 0.5f)); break;
    case TW_OBJECT_CAPSULE: add_round(work, tw_xy(radius, radius)); break;
    case TW_OBJECT_POLYGON: add_polygon(work, shape->points, shape->point_count); break;
    case TW_OBJECT_POLYLINE:
        for (int i = 1; i < shape->point_count; i++)
            add_line(work, shape->points[i - 1], shape->points[i]);
        break;
    default: break; // A point marks a place, and has no outline.
    }
}

// ---- When the map is loaded --------------------------------------------------------------------

static tw_cell_shapes shapes_in(const tw_map_data *map, const tw_tileset_data *tileset,
                                const tw_tile_info *info, tw_gid gid) {
    tw_vec2 size = tw_stated_tile_size(tileset, info->data);
    tw_tile_place place = tw_place_in_cell(&map->store_->grid, tileset, gid, size, size);
    return (tw_cell_shapes){.map = map, .info = info, .place = place, .count = info->piece_count};
}

static bool widen_reach(tw_map_data *map, const tw_tileset_data *tileset,
                        const tw_tile_info *info) {
    tw_map_store *store = map->store_;
    tw_vec2 limit = tw_vec2_scale(store->grid.box, MAX_REACH);
    for (tw_gid flags = 0; flags < 16; flags++) {
        tw_cell_shapes shapes = shapes_in(map, tileset, info, flags * TW_TURN_120);
        for (int i = 0; i < shapes.count; i++) {
            tw_tile_piece piece = tw_cell_shape(&shapes, i);
            for (const tw_vec2 *p = piece.points; p < piece.points + piece.count; p++) {
                if (!(tw_abs(p->x) <= limit.x && tw_abs(p->y) <= limit.y))
                    return false;
                store->shape_reach = tw_bounds_with(store->shape_reach, *p);
            }
        }
    }
    return true;
}

static void keep_pieces(tw_map_data *map, cutter *work, tw_tile_info *info) {
    for (uint32_t i = 0; i < work->pieces.count; i++) {
        tw_tile_piece *piece = &work->pieces.items[i];
        for (tw_vec2 *p = piece->points; p < piece->points + piece->count; p++)
            *p = tw_xy(p->x / work->size.x, p->y / work->size.y);
    }
    info->piece_count = (int)work->pieces.count;
    info->pieces =
        tw_map_data_copy(map, work->pieces.items, work->pieces.count, sizeof(tw_tile_piece));
    tw_free(work->pieces.items);
}

bool tw_prepare_tile(tw_map_data *map, const tw_tileset_data *tileset, tw_tile_info *info,
                     tw_failure *failure) {
    const tw_tile_data *tile = info->data;
    info->is_one_way = tw_property_number(tile->properties, "one_way", 0) != 0;
    float solid = tw_property_number(tile->properties, "solid", info->is_one_way ? 1 : -1);
    info->solidity = solid > 0 ? TW_ALL_SOLID : solid == 0 ? TW_NONE_SOLID : TW_SOLID_BY_TILE;

    for (int i = 0; i < tile->shape_count; i++)
        if (tile->shapes[i].point_count > MAX_CORNERS)
            return tw_fail(failure,
                           "a collision shape of tile %u of the tileset \"%s\" has %d corners, and "
                           "may have %d",
                           (unsigned)tile->id, tileset->name, tile->shapes[i].point_count,
                           MAX_CORNERS);
    cutter work = {.size = tw_stated_tile_size(tileset, tile),
                   .isometric_grid = tileset->isometric_grid};
    if (tile->shape_count == 0 || !(work.size.x > 0 && work.size.y > 0))
        return true;
    for (int i = 0; i < tile->shape_count; i++) {
        work.shape = &tile->shapes[i];
        work.is_one_way =
            tw_property_number(work.shape->properties, "one_way", info->is_one_way) != 0;
        add_shape(&work);
    }
    keep_pieces(map, &work, info);
    return widen_reach(map, tileset, info) ||
           tw_fail(failure,
                   "a collision shape of tile %u of the tileset \"%s\" reaches more than %d cells "
                   "from its own",
                   (unsigned)tile->id, tileset->name, MAX_REACH);
}

// ---- In a cell ---------------------------------------------------------------------------------

static bool is_solid(const tw_layer_info *layer, const tw_tile_info *tile) {
    if (layer->solidity == TW_NONE_SOLID || (tile && tile->solidity == TW_NONE_SOLID))
        return false;
    return layer->solidity == TW_ALL_SOLID ||
           (tile && (tile->solidity == TW_ALL_SOLID || tile->piece_count > 0));
}

bool tw_tile_blocks(const tw_map_data *map, const tw_layer_info *layer, tw_gid gid) {
    return gid != 0 && is_solid(layer, tw_map_tile_info(map, gid));
}

tw_cell_shapes tw_cell_shapes_of(const tw_map_data *map, const tw_layer_info *layer, tw_gid gid) {
    const tw_tile_info *info = tw_map_tile_info(map, gid);
    tw_cell_shapes shapes = {.map = map, .count = 1, .is_one_way = info && info->is_one_way};
    if (info && info->piece_count > 0)
        shapes = shapes_in(map, tw_map_tileset(map, gid), info, gid);
    shapes.blocks = is_solid(layer, info);
    shapes.is_one_way = shapes.is_one_way || layer->is_one_way;
    return shapes;
}

tw_tile_piece tw_cell_shape(const tw_cell_shapes *shapes, int index) {
    tw_tile_piece piece = {.is_one_way = shapes->is_one_way};
    assert(index >= 0 && index < shapes->count);
    if (!shapes->info) {
        piece.count = tw_cell_outline(&shapes->map->store_->grid, piece.points);
        return piece;
    }
    const tw_tile_piece *own = &shapes->info->pieces[index];
    bool is_mirrored = tw_cross(shapes->place.across, shapes->place.down) < 0;
    piece.count = own->count;
    piece.is_one_way = piece.is_one_way || own->is_one_way;
    for (int i = 0; i < own->count; i++)
        piece.points[is_mirrored ? own->count - 1 - i : i] =
            tw_place_point(&shapes->place, own->points[i]);
    return piece;
}
