// The public calls that make shapes, and `tw_shape_check`, which says what is wrong with one.
#include "sim/physics/geometry/internal.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

TW_ENGINE_LIST(, tw_path_, tw_vec2);
TW_ENUM(tw_shape_kind, TW_SHAPE_NONE, TW_SHAPE_CIRCLE, TW_SHAPE_CAPSULE, TW_SHAPE_POLYGON,
        TW_SHAPE_SEGMENT, TW_SHAPE_CHAIN, TW_SHAPE_LOOP, TW_SHAPE_EDGES);
TW_ENGINE_STRUCT(tw_shape, (tw_shape_kind, kind), count, radius, points, (tw_path_, path_));

tw_shape tw_circle(float radius) {
    return (tw_shape){.kind = TW_SHAPE_CIRCLE, .count = 1, .radius = radius};
}

tw_shape tw_box(float width, float height) {
    float x = width / 2, y = height / 2;
    return TW_POLYGON({-x, -y}, {x, -y}, {x, y}, {-x, y});
}

tw_shape tw_capsule_between(tw_vec2 a, tw_vec2 b, float radius) {
    return (tw_shape){.kind = TW_SHAPE_CAPSULE, .count = 2, .radius = radius, .points = {a, b}};
}

tw_shape tw_capsule(float width, float height) {
    float radius = tw_min(width, height) / 2;
    tw_vec2 end = {width / 2 - radius, height / 2 - radius};
    return tw_capsule_between(tw_vec2_sub(tw_xy(0, 0), end), end, radius);
}

tw_shape tw_rounded_box(float width, float height, float radius) {
    if (2 * radius >= tw_min(width, height))
        return tw_capsule(width, height);
    tw_shape shape = tw_box(width - 2 * radius, height - 2 * radius);
    shape.radius = radius;
    return shape;
}

tw_shape tw_polygon(const tw_vec2 *points, int count) {
    tw_shape shape = {.kind = TW_SHAPE_POLYGON, .count = points ? count : 0};
    for (int i = 0; i < shape.count && i < TW_MAX_CORNERS; i++)
        shape.points[i] = points[i];
    return shape;
}

tw_shape tw_segment(tw_vec2 a, tw_vec2 b) {
    return (tw_shape){.kind = TW_SHAPE_SEGMENT, .count = 2, .points = {a, b}};
}

static bool has_path(const tw_shape *shape) {
    return shape->kind == TW_SHAPE_CHAIN || shape->kind == TW_SHAPE_LOOP ||
           shape->kind == TW_SHAPE_EDGES;
}

static tw_vec2 *path_of(const tw_shape *shape, int *count) {
    *count = tw_block_count_(TW_TYPE(tw_path_), shape->path_.block_);
    return tw_block_data_(TW_TYPE(tw_path_), shape->path_.block_);
}

tw_shape tw_chain(const tw_vec2 *points, int count) {
    tw_shape shape = {.kind = TW_SHAPE_CHAIN};
    tw_list_resize_(TW_TYPE(tw_path_), &shape.path_.block_, points ? count : 0);
    tw_vec2 *path = path_of(&shape, &count);
    if (points && count > 0)
        memcpy(path, points, (size_t)count * sizeof *path);
    return shape;
}

tw_shape tw_loop(const tw_vec2 *points, int count) {
    // Some editors close an outline by repeating its first point.
    if (points && count > 1 && tw_same_point(points[0], points[count - 1]))
        count--;
    tw_shape shape = tw_chain(points, count);
    shape.kind = TW_SHAPE_LOOP;
    return shape;
}

const tw_vec2 *tw_shape_points(const tw_shape *shape, int *count) {
    if (has_path(shape))
        return path_of(shape, count);
    *count = shape->count < 0 ? 0 : shape->count < TW_MAX_CORNERS ? shape->count : TW_MAX_CORNERS;
    return shape->points;
}

tw_shape tw_shape_moved(tw_shape shape, tw_vec2 offset, float angle) {
    int count;
    tw_shape_points(&shape, &count);
    tw_vec2 *points = shape.points;
    if (has_path(&shape)) {
        tw_block_clone_(TW_TYPE(tw_path_), &shape.path_.block_);
        points = path_of(&shape, &count);
    }
    tw_pose pose = {offset, tw_direction(angle)};
    for (int i = 0; i < count; i++)
        points[i] = tw_pose_point(pose, points[i]);
    return shape;
}

/// Far above real use, and low enough that a length to the fourth power, as in inertia, is finite.
static const float largest = 1e8f;
static const float smallest = 1e-4f;

static bool is_same_place(tw_vec2 a, tw_vec2 b) {
    return tw_norm(tw_vec2_sub(b, a)) < smallest;
}

static bool check_numbers(const tw_shape *shape, tw_failure *failure) {
    int count;
    const tw_vec2 *points = tw_shape_points(shape, &count);
    for (int i = -1; i < count; i++) {
        float size = i < 0 ? tw_abs(shape->radius) : tw_abs(points[i].x) + tw_abs(points[i].y);
        if (isnan(size))
            return tw_fail(failure, "has a NaN in it");
        if (size > largest)
            return tw_fail(failure, "is too large: it reaches past 100,000,000");
    }
    return shape->radius >= 0 || tw_fail(failure, "has a negative radius");
}

static bool check_polygon(const tw_shape *shape, tw_failure *failure) {
    const tw_vec2 *points = shape->points;
    int count = shape->count;
    if (count < 3 || count > TW_MAX_CORNERS)
        return tw_fail(failure, "is a polygon of %d corners, and may have from 3 to %d", count,
                       TW_MAX_CORNERS);
    float size = 0, front = 0, back = 0;
    for (int i = 0; i < count; i++)
        size = tw_max(size, tw_norm(tw_vec2_sub(points[i], points[0])));
    bool is_two_sided = false;
    for (int i = 0; i < count; i++) {
        tw_vec2 along = tw_unit(tw_vec2_sub(points[(i + 1) % count], points[i]));
        for (int j = 0; j < count; j++) {
            float height = tw_cross(along, tw_vec2_sub(points[j], points[i]));
            front = tw_max(front, height);
            back = tw_max(back, -height);
        }
        is_two_sided = tw_min(front, back) > size * 1e-5f;
    }
    if (tw_max(front, back) < tw_max(smallest, size * 1e-6f))
        return tw_fail(failure, "has zero size: it is a polygon with no area");
    if (is_two_sided)
        return tw_fail(failure, "is a concave polygon; split it into convex ones, or use a loop");
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (is_same_place(points[i], points[j]))
                return tw_fail(failure, "has corners %d and %d in the same place", j, i);
    return true;
}

static bool check_path(const tw_shape *shape, tw_failure *failure) {
    int count, least = shape->kind == TW_SHAPE_LOOP ? 3 : 2;
    const tw_vec2 *points = path_of(shape, &count);
    bool is_edges = shape->kind == TW_SHAPE_EDGES;
    if (count < least)
        return tw_fail(failure, "is a chain of %d points, and needs at least %d", count, least);
    if (is_edges && count % 4 != 0)
        return tw_fail(failure, "has %d points, and needs four for each edge", count);
    for (int i = 0; i < tw_shape_part_count(shape); i++) {
        int from = is_edges ? 4 * i + 1 : i, to = (from + 1) % count;
        if (is_same_place(points[from], points[to]))
            return tw_fail(failure, "has points %d and %d in the same place", from, to);
    }
    return true;
}

bool tw_shape_check(const tw_shape *shape, tw_failure *failure) {
    if (!check_numbers(shape, failure))
        return false;
    switch (shape->kind) {
    case TW_SHAPE_CIRCLE:
    case TW_SHAPE_CAPSULE:
        return shape->radius >= smallest || tw_fail(failure, "has zero size: its radius is 0");
    case TW_SHAPE_SEGMENT:
        return !is_same_place(shape->points[0], shape->points[1]) ||
               tw_fail(failure, "has zero size: both of its ends are in the same place");
    case TW_SHAPE_POLYGON: return check_polygon(shape, failure);
    case TW_SHAPE_CHAIN:
    case TW_SHAPE_LOOP:
    case TW_SHAPE_EDGES: return check_path(shape, failure);
    default: return tw_fail(failure, "is missing; give it one, such as tw_box(16, 16)");
    }
}
