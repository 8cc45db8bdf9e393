// The distance between convex parts, by the method of Gilbert, Johnson and Keerthi (1988): walk a
// simplex of their difference b - a toward the origin.
#include "sim/physics/geometry/internal.h"

/// A support point of the Minkowski difference, with the corners of a and b that it comes from.
typedef struct corner {
    tw_vec2 at; ///< b's point less a's.
    int a, b;
} corner;

/// One corner, or a segment whose nearest point lies `share` of the way along it.
typedef struct simplex {
    corner ends[2];
    bool is_segment;
    float share;
    float distance;
    tw_vec2 normal; ///< From the origin toward it.
} simplex;

static simplex of_corner(corner only) {
    return (simplex){{only, only}, .distance = tw_norm(only.at), .normal = tw_unit(only.at)};
}

static simplex of_segment(corner p, corner q) {
    tw_vec2 side = tw_vec2_sub(q.at, p.at);
    float past_p = -tw_dot(p.at, side), before_q = tw_dot(q.at, side);
    if (past_p <= 0)
        return of_corner(p);
    if (before_q <= 0)
        return of_corner(q);
    // The side gives a good normal even when the nearest point is too close to give one.
    tw_vec2 normal = tw_outward(tw_unit(side));
    float height = tw_dot(normal, past_p < before_q ? p.at : q.at);
    return (simplex){{p, q},
                     true,
                     past_p / (past_p + before_q),
                     tw_abs(height),
                     height < 0 ? tw_negated(normal) : normal};
}

static bool surround_origin(tw_vec2 p, tw_vec2 q, tw_vec2 r) {
    float pq = tw_cross(p, q), qr = tw_cross(q, r), rp = tw_cross(r, p);
    return (pq > 0 && qr >= 0 && rp >= 0) || (pq < 0 && qr <= 0 && rp <= 0);
}

/// Each round adds the support point toward the origin, and keeps the nearest feature. It ends when
/// that point is no nearer, or when the triangle holds the origin and so the parts overlap.
static simplex run_gjk(const tw_vec2 *a, int a_count, const tw_vec2 *b, int b_count) {
    simplex best = of_corner((corner){tw_vec2_sub(b[0], a[0]), 0, 0});
    for (int round = 0; round < 4 * TW_MAX_CORNERS && best.distance > 0; round++) {
        corner next = {.a = tw_farthest(a, a_count, best.normal),
                       .b = tw_farthest(b, b_count, tw_negated(best.normal))};
        next.at = tw_vec2_sub(b[next.b], a[next.a]);
        bool is_known = false;
        for (int i = 0; i < 2; i++)
            is_known = is_known || (next.a == best.ends[i].a && next.b == best.ends[i].b);
        float reach = tw_dot(next.at, best.normal);
        if (is_known || reach >= best.distance)
            break;
        if (best.is_segment && reach <= 0 &&
            surround_origin(best.ends[0].at, best.ends[1].at, next.at)) {
            best.distance = 0;
            break;
        }
        simplex first = of_segment(best.ends[0], next);
        simplex second = best.is_segment ? of_segment(best.ends[1], next) : first;
        best = second.distance < first.distance ? second : first;
    }
    return best;
}

tw_nearest_cores tw_cores_between(const tw_convex *a, const tw_convex *b, tw_pose b_in_a) {
    tw_vec2 points[TW_MAX_CORNERS] = {0};
    for (int i = 0; i < b->count; i++)
        points[i] = tw_pose_point(b_in_a, b->points[i]);
    simplex best = run_gjk(a->points, a->count, points, b->count);
    corner p = best.ends[0], q = best.ends[1];
    // Below its points' rounding, the side that the origin is on means nothing.
    bool is_apart = best.distance > 2 * FLT_EPSILON * tw_min(tw_norm(p.at), tw_norm(q.at));
    return (tw_nearest_cores){
        .distance = is_apart ? best.distance : 0,
        .on_a = tw_vec2_lerp(a->points[p.a], a->points[q.a], best.share),
        .on_b = tw_vec2_lerp(points[p.b], points[q.b], best.share),
        .normal = is_apart ? best.normal : tw_xy(0, 0),
        .corners_a = {p.a, q.a},
        .corners_b = {p.b, q.b},
    };
}

float tw_gap_between(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b) {
    return tw_cores_between(a, b, tw_pose_between(at_a, at_b)).distance - a->radius - b->radius;
}

bool tw_convex_contains(const tw_convex *convex, tw_pose pose, tw_vec2 point) {
    static const tw_convex dot = {.count = 1};
    return tw_gap_between(convex, pose, &dot, tw_pose_at(point)) <= 0;
}
