// What an entity can ask of the map object that it came from: its points as a path, and its outline
// as a collider.
#include "sim/maps/internal.h"
#include "sim/reflect/engine_types.h"
#include "sim/tiles/map_store.h"

TW_ENUM(tw_object_shape, TW_OBJECT_RECTANGLE, TW_OBJECT_ELLIPSE, TW_OBJECT_CAPSULE, TW_OBJECT_POINT,
        TW_OBJECT_POLYGON, TW_OBJECT_POLYLINE, TW_OBJECT_TILE, TW_OBJECT_TEXT);
TW_DESCRIBE_(static, tw_object_record_, (.is_cosmetic = true), digest, name, class_name, whole,
             is_gone, (tw_tile_ref, tile));
TW_ENGINE_COMPONENT(tw_map_object, map, placed_map, layer, id, (tw_object_shape, shape), size,
                    start, angle, gid, (tw_path_, points_), (tw_object_record_, record_));

const tw_object_data *tw_object_data_of(const tw_map_object *object) {
    return object && !object->record_.is_gone
               ? tw_map_find_object(tw_map_data_of(object->map), object->id)
               : NULL;
}

const tw_vec2 *tw_object_points(const tw_map_object *object, int *count) {
    tw_block_ block = object ? object->points_.block_ : (tw_block_){0};
    *count = tw_block_count_(TW_TYPE(tw_path_), block);
    return tw_block_data_(TW_TYPE(tw_path_), block);
}

static int side_count(const tw_map_object *object, int point_count) {
    return point_count < 2 ? 0 : point_count - (object->shape != TW_OBJECT_POLYGON);
}

float tw_object_length(const tw_map_object *object) {
    int count;
    const tw_vec2 *points = tw_object_points(object, &count);
    float length = 0;
    for (int i = 0; i < side_count(object, count); i++)
        length += tw_distance(points[i], points[(i + 1) % count]);
    return length;
}

tw_vec2 tw_object_point_along(const tw_map_object *object, float distance) {
    int count;
    const tw_vec2 *points = tw_object_points(object, &count);
    float length = tw_object_length(object);
    if (!(length > 0))
        return count > 0 ? points[0] : object ? object->start : tw_xy(0, 0);
    bool loops = object->shape == TW_OBJECT_POLYGON;
    distance = tw_wrap(distance, 0, loops ? length : 2 * length);
    distance = distance > length ? 2 * length - distance : distance;
    for (int i = 0; i < side_count(object, count); i++) {
        tw_vec2 from = points[i], to = points[(i + 1) % count];
        float side = tw_distance(from, to);
        if (distance < side)
            return tw_vec2_lerp(from, to, distance / side);
        distance -= side;
    }
    return points[loops ? 0 : count - 1];
}

static tw_shape ellipse(tw_vec2 size) {
    if (size.x == size.y)
        return tw_circle(size.x / 2);
    tw_vec2 corners[TW_MAX_CORNERS];
    for (int i = 0; i < TW_MAX_CORNERS; i++)
        corners[i] = tw_vec2_mul(tw_direction(TW_TAU * (float)i / TW_MAX_CORNERS),
                                 tw_vec2_scale(size, 0.5f));
    return tw_polygon(corners, TW_MAX_CORNERS);
}

static tw_shape outline_of_points(const tw_map_object *object) {
    int given, count = 0;
    const tw_vec2 *placed = tw_object_points(object, &given);
    tw_vec2 *points = tw_scratch(tw_vec2, given);
    bool is_closed = object->shape == TW_OBJECT_POLYGON;
    for (int i = 0; i < given; i++) {
        // A double click leaves two points in one place.
        if ((is_closed || i + 1 < given) && tw_distance(placed[i], placed[(i + 1) % given]) < 0.01f)
            continue;
        points[count] = tw_vec2_sub(placed[i], object->start);
        if (object->angle != 0)
            points[count] = tw_rotate(points[count], -object->angle);
        count++;
    }
    if (count < 3)
        return count == 2 ? tw_segment(points[0], points[1]) : tw_circle(0.5f);
    tw_shape convex = tw_polygon(points, count);
    if (is_closed && tw_shape_check(&convex, NULL))
        return convex;
    // However it was drawn, a loop keeps things out and a chain is ground.
    bool is_backwards =
        is_closed ? tw_polygon_area(points, count) < 0 : points[0].x > points[count - 1].x;
    for (int i = 0; is_backwards && i < count / 2; i++) {
        tw_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
    return is_closed ? tw_loop(points, count) : tw_chain(points, count);
}

tw_tile_piece *tw_object_pieces(const tw_map_object *object, int *count) {
    const tw_map_data *map = object->shape == TW_OBJECT_TILE ? tw_map_data_of(object->map) : NULL;
    const tw_tile_info *info = map ? tw_map_tile_info(map, object->gid) : NULL;
    *count = 0;
    if (!info || info->piece_count == 0)
        return NULL;
    const tw_tileset_data *tileset = tw_map_tileset(map, object->gid);
    tw_tile_place place = tw_place_tile(&map->layout, tileset, object->gid,
                                        tw_stated_tile_size(tileset, info->data), object->size);
    place.corner = tw_vec2_add(place.corner, tw_xy(-object->size.x / 2, object->size.y / 2));
    tw_tile_piece *pieces = tw_scratch(tw_tile_piece, info->piece_count);
    for (int i = 0; i < info->piece_count; i++) {
        tw_tile_piece piece = info->pieces[i];
        for (int p = 0; p < piece.count; p++)
            piece.points[p] = tw_place_point(&place, piece.points[p]);
        tw_shape shape = tw_polygon(piece.points, piece.count);
        if (tw_shape_check(&shape, NULL)) // A sliver is too thin for physics.
            pieces[(*count)++] = piece;
    }
    return pieces;
}

/// The corner that is farthest along `way`; of a side that faces it, the end that comes clockwise.
static tw_vec2 farthest(const tw_tile_piece *pieces, int count, tw_vec2 way) {
    way = tw_rotate(way, 0.01f);
    tw_vec2 best = pieces[0].points[0];
    for (int i = 0; i < count; i++)
        for (int p = 0; p < pieces[i].count; p++)
            if (tw_dot(pieces[i].points[p], way) > tw_dot(best, way))
                best = pieces[i].points[p];
    return best;
}

static tw_shape outline_of_pieces(const tw_tile_piece *pieces, int count) {
    if (count == 1)
        return tw_polygon(pieces->points, pieces->count);
    tw_vec2 corners[TW_MAX_CORNERS];
    int kept = 0;
    for (int i = 0; i < TW_MAX_CORNERS; i++) {
        tw_vec2 corner = farthest(pieces, count, tw_direction(TW_TAU * (float)i / TW_MAX_CORNERS));
        if (kept == 0 || (tw_distance(corner, corners[kept - 1]) > 0.1f &&
                          tw_distance(corner, corners[0]) > 0.1f))
            corners[kept++] = corner;
    }
    return tw_polygon(corners, kept);
}

tw_shape tw_object_outline(const tw_map_object *object) {
    if (!object)
        return tw_circle(0.5f);
    int piece_count;
    const tw_tile_piece *pieces = tw_object_pieces(object, &piece_count);
    tw_shape drawn = piece_count > 0 ? outline_of_pieces(pieces, piece_count) : (tw_shape){0};
    if (piece_count > 0 && tw_shape_check(&drawn, NULL))
        return drawn;
    if (object->shape == TW_OBJECT_POLYGON || object->shape == TW_OBJECT_POLYLINE)
        return outline_of_points(object);
    tw_vec2 size = {tw_abs(object->size.x), tw_abs(object->size.y)};
    if (size.x == 0 && size.y == 0)
        return tw_circle(0.5f);
    if (size.x == 0 || size.y == 0)
        return tw_segment(tw_vec2_scale(size, -0.5f), tw_vec2_scale(size, 0.5f));
    if (object->shape == TW_OBJECT_ELLIPSE)
        return ellipse(size);
    return object->shape == TW_OBJECT_CAPSULE ? tw_capsule(size.x, size.y) : tw_box(size.x, size.y);
}
