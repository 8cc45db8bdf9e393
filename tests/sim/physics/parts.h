// Random convex parts, and slow but plain answers about them.
#pragma once

#include "sim/physics/geometry/geometry.h"
#include "support/test.h"
#include <math.h>

static inline tw_convex part_of(tw_shape shape) {
    tw_failure failure;
    if (!tw_shape_check(&shape, &failure))
        fail_msg("the shape %s", failure.text);
    return tw_shape_part(&shape, 0, tw_pose_at(tw_xy(0, 0)));
}

static inline tw_pose at(float x, float y) {
    return tw_pose_at(tw_xy(x, y));
}

/// Sizes are whole numbers half of the time, so that sides and corners line up exactly.
static inline float random_size(tw_random *random) {
    float size = tw_random_float(random, 0.5f, 3);
    return tw_random_chance(random, 0.5f) ? tw_ceil(size) : size;
}

static inline tw_convex random_part(tw_random *random) {
    float a = random_size(random), b = random_size(random);
    tw_vec2 points[TW_MAX_CORNERS];
    int count = tw_random_int(random, 3, TW_MAX_CORNERS);
    for (int i = 0; i < count; i++) {
        float angle = ((float)i + tw_random_float(random, 0, 0.8f)) * TW_TAU / (float)count;
        points[i] = tw_vec2_mul(tw_direction(count % 2 ? angle : -angle), tw_xy(a, b));
    }
    switch (tw_random_int(random, 0, 5)) {
    case 0: return part_of(tw_circle(a / 2));
    case 1: return part_of(tw_capsule(a, b));
    case 2: return part_of(tw_box(a, b));
    case 3: return part_of(tw_rounded_box(a, b, 0.2f));
    case 4: return part_of(tw_segment(tw_xy(-a, 0), tw_xy(b, 0)));
    default: return part_of(tw_polygon(points, count));
    }
}

static inline tw_pose random_pose(tw_random *random, float reach) {
    tw_vec2 position = tw_random_in_circle(random, tw_xy(0, 0), reach);
    if (tw_random_chance(random, 0.3f))
        return at(tw_round(position.x * 2) / 2, tw_round(position.y * 2) / 2);
    return (tw_pose){position, tw_random_direction(random)};
}

static inline double reach_along(const tw_convex *part, tw_pose pose, double x, double y) {
    double most = -1e30;
    for (int i = 0; i < part->count; i++) {
        tw_vec2 point = tw_pose_point(pose, part->points[i]);
        most = fmax(most, (double)point.x * x + (double)point.y * y);
    }
    return most + (double)part->radius;
}

/// How far apart the parts' shadows are on an axis that points from a to b.
static inline double apart_along(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b,
                                 tw_vec2 axis) {
    double x = axis.x, y = axis.y, length = hypot(x, y);
    return length == 0 ? -1e30
                       : -reach_along(a, at_a, x / length, y / length) -
                             reach_along(b, at_b, -x / length, -y / length);
}

/// The distance, or minus the depth: the best of every axis that two corners give.
static inline double true_gap(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b) {
    tw_vec2 points[2 * TW_MAX_CORNERS];
    int count = 0;
    for (int i = 0; i < a->count; i++)
        points[count++] = tw_pose_point(at_a, a->points[i]);
    for (int i = 0; i < b->count; i++)
        points[count++] = tw_pose_point(at_b, b->points[i]);
    double best = apart_along(a, at_a, b, at_b, tw_xy(1, 0));
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            tw_vec2 between = tw_vec2_sub(points[j], points[i]);
            if (i < a->count && j >= a->count)
                best = fmax(best, apart_along(a, at_a, b, at_b, between));
            else if (i - j == 1 || j - i == 1 || i == 0 || j == 0 || i == a->count || j == a->count)
                best = fmax(best, apart_along(a, at_a, b, at_b, tw_xy(between.y, -between.x)));
        }
    return best;
}
