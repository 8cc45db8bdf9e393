// Cuts a shape into convex parts, and works out a part's bounds, centroid and mass.
#include "sim/physics/geometry/internal.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_STRUCT(tw_pose, position, turn);
TW_ENGINE_STRUCT(tw_bounds, low, high);
TW_ENGINE_STRUCT(tw_convex, count, radius, is_one_sided, points, normals);

int tw_shape_part_count(const tw_shape *shape) {
    int count;
    tw_shape_points(shape, &count);
    switch (shape->kind) {
    case TW_SHAPE_NONE: return 0;
    case TW_SHAPE_CHAIN: return count > 0 ? count - 1 : 0;
    case TW_SHAPE_LOOP: return count;
    case TW_SHAPE_EDGES: return count / 4;
    default: return 1;
    }
}

/// One segment of a chain, with its ghost vertices: the points before and after it.
static tw_convex segment_of(const tw_shape *shape, int index) {
    int count;
    const tw_vec2 *points = tw_shape_points(shape, &count);
    int from = shape->kind == TW_SHAPE_EDGES ? 4 * index + 1 : index;
    int before = (from + count - 1) % count, to = (from + 1) % count, after = (from + 2) % count;
    if (shape->kind == TW_SHAPE_CHAIN) {
        before = from > 0 ? before : from;
        after = from + 2 < count ? after : to;
    }
    return (tw_convex){.count = 2,
                       .is_one_sided = true,
                       .points = {points[from], points[to], points[before], points[after]}};
}

/// Clockwise, and with no corner in the middle of a straight side, which would split a contact.
static tw_convex polygon_of(const tw_shape *shape) {
    const tw_vec2 *points = shape->points;
    int count = shape->count;
    bool is_clockwise = tw_polygon_area(points, count) > 0;
    tw_convex convex = {.radius = shape->radius};
    for (int n = 0; n < count; n++) {
        int i = is_clockwise ? n : count - 1 - n;
        tw_vec2 in = tw_unit(tw_vec2_sub(points[i], points[(i + count - 1) % count]));
        tw_vec2 out = tw_unit(tw_vec2_sub(points[(i + 1) % count], points[i]));
        bool is_straight = tw_dot(in, out) > 0 && tw_abs(tw_cross(in, out)) < 1e-4f;
        if (!is_straight)
            convex.points[convex.count++] = points[i];
    }
    return convex;
}

static tw_convex part_of(const tw_shape *shape, int index) {
    const tw_vec2 *points = shape->points;
    switch (shape->kind) {
    case TW_SHAPE_POLYGON: return polygon_of(shape);
    case TW_SHAPE_CHAIN:
    case TW_SHAPE_LOOP:
    case TW_SHAPE_EDGES: return segment_of(shape, index);
    case TW_SHAPE_CAPSULE:
    case TW_SHAPE_SEGMENT:
        if (tw_norm(tw_vec2_sub(points[1], points[0])) > shape->radius * 1e-3f)
            return (tw_convex){2, shape->radius, .points = {points[0], points[1]}};
        break;
    default: break;
    }
    return (tw_convex){1, shape->radius, .points = {points[0]}};
}

tw_convex tw_shape_part(const tw_shape *shape, int index, tw_pose pose) {
    tw_convex convex = part_of(shape, index);
    for (int i = 0; convex.count > 1 && i < convex.count; i++) {
        tw_vec2 side = tw_vec2_sub(convex.points[tw_next_corner(&convex, i)], convex.points[i]);
        convex.normals[i] = tw_turned(pose.turn, tw_outward(tw_unit(side)));
    }
    for (int i = 0; i < (convex.is_one_sided ? 4 : convex.count); i++)
        convex.points[i] = tw_pose_point(pose, convex.points[i]);
    return convex;
}

tw_bounds tw_convex_bounds(const tw_convex *convex, tw_pose pose) {
    tw_vec2 first = tw_turned(pose.turn, convex->points[0]);
    tw_bounds bounds = {first, first};
    for (int i = 1; i < convex->count; i++)
        bounds = tw_bounds_with(bounds, tw_turned(pose.turn, convex->points[i]));
    return tw_bounds_moved(tw_bounds_grown(bounds, convex->radius), pose.position);
}

/// Any less has no inverse.
static const float least_area = 1e-30f;

/// Integrals of 1, of position and of its square, over an area.
typedef struct moments {
    float area;
    tw_vec2 first;
    float second;
} moments;

/// `own_inertia` is about `center`, and the parallel axis theorem moves it to the origin.
static void add_piece(moments *sum, float area, tw_vec2 center, float own_inertia) {
    sum->area += area;
    sum->first = tw_vec2_add_scaled(sum->first, center, area);
    sum->second += own_inertia + area * tw_dot(center, center);
}

/// A sector of angle t has the area r^2 t / 2, and about its apex the inertia r^4 t / 4. Its first
/// moment is r^3 / 3 times the integral of the direction, which is its chord turned outward.
static void add_sector(moments *sum, tw_vec2 apex, float radius, tw_vec2 from, tw_vec2 to) {
    float angle = tw_abs(tw_atan2(tw_cross(from, to), tw_dot(from, to)));
    float area = radius * radius * angle / 2;
    tw_vec2 first = tw_vec2_scale(tw_outward(tw_vec2_sub(to, from)), radius * radius * radius / 3);
    add_piece(sum, area, apex, area * radius * radius / 2 + 2 * tw_dot(apex, first));
    sum->first = tw_vec2_add(sum->first, first);
}

tw_vec2 tw_centroid(const tw_convex *convex) {
    const tw_vec2 *points = convex->points;
    if (convex->count == 1)
        return points[0];
    float twice_area = 0;
    tw_vec2 moment = {0, 0};
    for (int i = 2; i < convex->count; i++) {
        tw_vec2 a = tw_vec2_sub(points[i - 1], points[0]), b = tw_vec2_sub(points[i], points[0]);
        twice_area += tw_cross(a, b);
        moment = tw_vec2_add_scaled(moment, tw_vec2_add(a, b), tw_cross(a, b));
    }
    return twice_area > least_area ? tw_vec2_add_scaled(points[0], moment, 1 / (3 * twice_area))
                                   : tw_vec2_lerp(points[0], points[1], 0.5f);
}

// The core is a fan of triangles. The radius adds a strip on each side and a sector at each corner.
// About its own centre, a triangle with sides a, b and c has the inertia A (a^2 + b^2 + c^2) / 36,
// and a w by h rectangle has A (w^2 + h^2) / 12.
tw_convex_mass tw_convex_mass_of(const tw_convex *convex) {
    float radius = convex->radius;
    tw_vec2 origin = tw_centroid(convex);
    if (convex->count == 1) {
        float area = TW_PI * radius * radius;
        return (tw_convex_mass){area, area * radius * radius / 2, origin};
    }
    moments sum = {0};
    for (int i = 0; i < convex->count; i++) {
        int next = tw_next_corner(convex, i);
        tw_vec2 a = tw_vec2_sub(convex->points[i], origin);
        tw_vec2 b = tw_vec2_sub(convex->points[next], origin), side = tw_vec2_sub(b, a);
        float area = convex->count > 2 ? tw_cross(a, b) / 2 : 0;
        add_piece(&sum, area, tw_vec2_scale(tw_vec2_add(a, b), 1.0f / 3),
                  area * (tw_dot(a, a) + tw_dot(b, b) + tw_dot(side, side)) / 36);
        if (radius > 0) {
            area = tw_norm(side) * radius;
            add_piece(&sum, area,
                      tw_vec2_add_scaled(tw_vec2_lerp(a, b, 0.5f), convex->normals[i], radius / 2),
                      area * (tw_dot(side, side) + radius * radius) / 12);
            add_sector(&sum, b, radius, convex->normals[i], convex->normals[next]);
        }
    }
    if (sum.area < least_area)
        return (tw_convex_mass){.center = origin};
    tw_vec2 center = tw_vec2_scale(sum.first, 1 / sum.area);
    return (tw_convex_mass){sum.area, sum.second - sum.area * tw_dot(center, center),
                            tw_vec2_add(origin, center)};
}

float tw_convex_inner_reach(const tw_convex *convex, tw_vec2 from) {
    float least = convex->count > 2 ? FLT_MAX : 0;
    for (int i = 0; convex->count > 2 && i < convex->count; i++)
        least = tw_min(least, -tw_height_over(convex, i, from));
    return tw_max(least, 0) + convex->radius;
}

float tw_convex_outer_reach(const tw_convex *convex, tw_vec2 from) {
    float most = 0;
    for (int i = 0; i < convex->count; i++)
        most = tw_max(most, tw_norm(tw_vec2_sub(convex->points[i], from)));
    return most + convex->radius;
}
