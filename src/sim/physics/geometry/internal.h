// Helpers for code that works on the corners and sides of convex parts. `tw_norm` and `tw_unit` use
// single precision: they are faster than `tw_length` and `tw_normalize`, and round differently.
#pragma once

#include "sim/physics/geometry/geometry.h"
#include <float.h>
#include <math.h>

static inline float tw_norm(tw_vec2 v) {
    return sqrtf(tw_dot(v, v));
}

static inline tw_vec2 tw_negated(tw_vec2 v) {
    return tw_xy(-v.x, -v.y);
}

/// At length 1, or zero if it is too short to have a direction.
static inline tw_vec2 tw_unit(tw_vec2 v) {
    float length = tw_norm(v);
    return length > 1e-15f ? tw_xy(v.x / length, v.y / length) : tw_xy(0, 0);
}

/// The outward normal of a side that runs along `v`, and the other way about.
static inline tw_vec2 tw_outward(tw_vec2 v) {
    return tw_xy(v.y, -v.x);
}

static inline tw_vec2 tw_along(tw_vec2 normal) {
    return tw_xy(-normal.y, normal.x);
}

static inline int tw_next_corner(const tw_convex *convex, int index) {
    return index + 1 < convex->count ? index + 1 : 0;
}

/// The first of the points that lie farthest along `direction`.
static inline int tw_farthest(const tw_vec2 *points, int count, tw_vec2 direction) {
    int best = 0;
    float most = tw_dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        float reach = tw_dot(points[i], direction);
        best = reach > most ? i : best;
        most = tw_max(most, reach);
    }
    return best;
}

/// How far a point lies in front of a side.
static inline float tw_height_over(const tw_convex *convex, int side, tw_vec2 point) {
    return tw_dot(convex->normals[side], tw_vec2_sub(point, convex->points[side]));
}

/// Where the cores of two parts are nearest, in the space of the first.
typedef struct tw_nearest_cores {
    float distance;
    tw_vec2 on_a, on_b;
    tw_vec2 normal; ///< Zero if they overlap.
    /// The corners that `on_a` and `on_b` lie between. Those of one part may be the same.
    int corners_a[2], corners_b[2];
} tw_nearest_cores;

tw_nearest_cores tw_cores_between(const tw_convex *a, const tw_convex *b, tw_pose b_in_a);
