// A polygon is solid triangles inside a fringe, one pixel wide, that fades from full to nothing.
#include "sim/draw/internal.h"
#include "sim/physics/geometry/tree.h"

#include <math.h>

// A sharp corner's point reaches at most this many half thicknesses out.
static const float miter_limit = 4;

typedef struct corner {
    tw_vec2 point;
    tw_vec2 outward; // Moves both of its edges out by 1.
    struct corner *previous, *next;
} corner;

// Corners that run clockwise on the screen.
typedef struct ring {
    const tw_pen *pen;
    tw_color color;
    corner *corners;
    int count;
} ring;

static bool is_seen(const tw_batcher *batcher, const tw_vec2 *points, int count, float margin) {
    tw_bounds bounds = {points[0], points[0]};
    for (int i = 0; i < count; i++) {
        tw_vec2 p = points[i];
        if (!isfinite(p.x) || !isfinite(p.y))
            return false;
        bounds = tw_bounds_with(bounds, p);
    }
    return tw_batcher_sees(batcher, tw_bounds_grown(bounds, margin));
}

static tw_vec2 outward_of(const corner *at) {
    tw_vec2 in = tw_normalize(tw_vec2_sub(at->point, at->previous->point));
    tw_vec2 out = tw_normalize(tw_vec2_sub(at->next->point, at->point));
    // The mean of the two normals has length cos(turn / 2), and the miter is 1 over that long.
    tw_vec2 mean = {(in.y + out.y) / 2, -(in.x + out.x) / 2};
    float length = tw_length(mean);
    if (length < 1e-3f)
        return tw_xy(in.y, -in.x);
    return tw_vec2_scale(mean, tw_min(1 / length, miter_limit) / length);
}

// The ring has no corners if no viewer sees it.
static ring make_ring(tw_canvas *canvas, const tw_vec2 *points, int count, float margin,
                      tw_color color) {
    ring shape = {.pen = &canvas->pen, .color = color};
    if (!points || count < 2 || !is_seen(canvas->pen.batcher, points, count, margin))
        return shape;
    float area = tw_polygon_area(points, count);
    shape.corners = tw_arena_alloc(&canvas->arena, (size_t)count * sizeof *shape.corners);
    for (int i = 0; i < count; i++) {
        int index = area < 0 ? count - 1 - i : i;
        if (!tw_same_point(points[index], points[(index + 1) % count]))
            shape.corners[shape.count++].point = points[index];
    }
    for (int i = 0; i < shape.count; i++) {
        corner *at = &shape.corners[i];
        at->previous = &shape.corners[(i + shape.count - 1) % shape.count];
        at->next = &shape.corners[(i + 1) % shape.count];
        at->outward = outward_of(at);
    }
    return shape;
}

static tw_vec2 moved_out(const corner *at, float distance) {
    return tw_vec2_add_scaled(at->point, at->outward, distance);
}

// A triangle that is solid at `a`.
static void add_triangle(const ring *shape, tw_vec2 a, tw_vec2 b, tw_vec2 c, float b_coverage,
                         float c_coverage) {
    tw_quad triangle = {
        a, b, c, {1, b_coverage, c_coverage}, shape->color, .kind = TW_QUAD_TRIANGLE};
    tw_pen_add(shape->pen, (tw_source){0}, &triangle);
}

// A band along every edge, from one distance out to another.
static void add_band(const ring *shape, float solid, float far, float far_coverage) {
    for (int i = 0; i < shape->count; i++) {
        const corner *at = &shape->corners[i];
        tw_vec2 solid_end = moved_out(at->next, solid), far_start = moved_out(at, far);
        add_triangle(shape, moved_out(at, solid), solid_end, far_start, 1, far_coverage);
        add_triangle(shape, solid_end, moved_out(at->next, far), far_start, far_coverage,
                     far_coverage);
    }
}

static float turn_at(const corner *at) {
    return tw_winding(at->previous->point, at->point, at->next->point);
}

static const tw_bounds nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static tw_bounds around_children(const tw_tree_node *nodes, int node) {
    return tw_bounds_union(nodes[nodes[node].children[0]].bounds,
                           nodes[nodes[node].children[1]].bounds);
}

// A tree of the corners that are not convex: a triangle that holds any corner holds one of these.
// Neighbours in the ring are near each other, so node i simply joins nodes 2i and 2i + 1, and the
// leaves follow in the corners' order. NULL if the polygon is convex.
static tw_tree_node *find_reflex_corners(const ring *shape) {
    int count = shape->count;
    bool is_convex = true;
    for (int i = 0; i < count; i++)
        is_convex = is_convex && turn_at(&shape->corners[i]) >= 0;
    if (is_convex)
        return NULL;
    tw_tree_node *nodes = tw_scratch(tw_tree_node, 2 * count);
    for (int i = 0; i < count; i++) {
        const corner *at = &shape->corners[i];
        tw_bounds place = turn_at(at) > 0 ? nowhere : (tw_bounds){at->point, at->point};
        nodes[count + i] = (tw_tree_node){place, .children = {0, i}};
    }
    for (int i = count - 1; i > 0; i--) {
        nodes[i] = (tw_tree_node){.children = {2 * i, 2 * i + 1}, .height = 1};
        nodes[i].bounds = around_children(nodes, i);
    }
    return nodes;
}

static void drop_if_convex(const ring *shape, tw_tree_node *nodes, const corner *at) {
    int node = shape->count + (int)(at - shape->corners);
    if (!nodes || isinf(nodes[node].bounds.low.x) || !(turn_at(at) > 0))
        return;
    nodes[node].bounds = nowhere;
    for (node /= 2; node > 0; node /= 2)
        nodes[node].bounds = around_children(nodes, node);
}

// A triangle lies in the path of its shortest side toward the third corner. For a long and thin
// one, that is far less than its upright box.
static tw_tree_search find_near(const tw_tree_node *nodes, tw_vec2 a, tw_vec2 b, tw_vec2 c) {
    const tw_vec2 points[] = {a, b, c, a, b};
    const tw_vec2 *side = points;
    for (const tw_vec2 *other = points + 1; other < points + 3; other++)
        if (tw_distance(other[0], other[1]) < tw_distance(side[0], side[1]))
            side = other;
    tw_bounds box = tw_bounds_with((tw_bounds){side[0], side[0]}, side[1]);
    return tw_tree_find_along(&(tw_tree){.root = 1}, nodes, box, tw_vec2_sub(side[2], side[0]));
}

static bool is_ear(const ring *shape, const tw_tree_node *nodes, const corner *tip) {
    tw_vec2 a = tip->previous->point, b = tip->point, c = tip->next->point;
    if (!(tw_winding(a, b, c) > 0))
        return false;
    for (tw_tree_search search = find_near(nodes, a, b, c); tw_tree_next(&search);) {
        tw_vec2 p = shape->corners[search.item].point;
        if (tw_winding(a, b, p) >= 0 && tw_winding(b, c, p) >= 0 && tw_winding(c, a, p) >= 0 &&
            !tw_same_point(p, a) && !tw_same_point(p, b) && !tw_same_point(p, c))
            return false;
    }
    return true;
}

// Ear clipping, after Meisters' theorem that every simple polygon has a corner to cut off.
static void add_triangles(const ring *shape, float distance) {
    tw_tree_node *nodes = find_reflex_corners(shape);
    corner *tip = shape->corners;
    // A whole lap with no ear means that edges cross, or that what is left has no area.
    for (int left = shape->count, misses = 0; left >= 3 && misses < left; tip = tip->next) {
        if (nodes && !is_ear(shape, nodes, tip)) {
            misses++;
            continue;
        }
        add_triangle(shape, moved_out(tip->previous, distance), moved_out(tip, distance),
                     moved_out(tip->next, distance), 1, 1);
        tip->previous->next = tip->next;
        tip->next->previous = tip->previous;
        drop_if_convex(shape, nodes, tip->previous);
        drop_if_convex(shape, nodes, tip->next);
        tip = tip->next; // Skipping a corner gives fat triangles rather than a fan of slivers.
        left--;
        misses = 0;
    }
}

void tw_draw_polygon(const tw_vec2 *points, int count, tw_color color) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (!canvas)
        return;
    ring shape = make_ring(canvas, points, count, 0, color);
    if (shape.count < 3)
        return;
    float half_pixel = 0.5f / canvas->pen.batcher->scale;
    add_band(&shape, -half_pixel, half_pixel, 0);
    add_triangles(&shape, -half_pixel);
}

void tw_draw_polygon_outline(const tw_vec2 *points, int count, float thickness, tw_color color) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (!canvas || !(thickness > 0))
        return;
    ring shape = make_ring(canvas, points, count, thickness / 2 * miter_limit, color);
    if (shape.count < 2)
        return;
    // A line thinner than a pixel is drawn as a fainter one.
    float pixel = 1 / canvas->pen.batcher->scale;
    float solid = tw_max(thickness - pixel, 0) / 2;
    shape.color.a *= tw_min(thickness / pixel, 1);
    if (solid > 0)
        add_band(&shape, -solid, solid, 1);
    add_band(&shape, solid, solid + pixel, 0);
    add_band(&shape, -solid, -solid - pixel, 0);
}
