// Two points in one register: x, y, x, y. GCC and Clang give these the instructions that the target
// has, and plain floats where it has none.
#pragma once

#include <string.h>
#include <tickwork/base.h>

typedef float tw_points __attribute__((vector_size(16)));

/// What comparing gives: all ones where it holds, and zero where not.
typedef int32_t tw_points_mask __attribute__((vector_size(16)));

static inline tw_points tw_points_twice(tw_vec2 point) {
    // As one double, since compilers would move each float by itself.
    typedef double halves __attribute__((vector_size(16)));
    double half;
    memcpy(&half, &point, sizeof half);
    return (tw_points)(halves){half, half};
}

static inline tw_points tw_points_of_rect(tw_rect rect) {
    tw_points corner_and_size;
    memcpy(&corner_and_size, &rect, sizeof rect);
    return corner_and_size;
}

static inline tw_points tw_points_first_twice(tw_points p) {
    return (tw_points){p[0], p[1], p[0], p[1]};
}

static inline tw_points tw_points_second_twice(tw_points p) {
    return (tw_points){p[2], p[3], p[2], p[3]};
}

/// With the first point at zero.
static inline tw_points tw_points_second_only(tw_points p) {
    return (tw_points)((tw_points_mask)p & (tw_points_mask){0, 0, -1, -1});
}

/// Turns both by the angle whose direction is `u`.
static inline tw_points tw_points_turn(tw_points p, tw_vec2 u) {
    return p * u.x + (tw_points){p[1], p[0], p[3], p[2]} * (tw_points){-u.y, u.y, -u.y, u.y};
}

/// Whether a comparison holds on both axes of both points.
static inline bool tw_points_both(tw_points_mask mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof mask);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

/// Whether it holds, on each axis, of at least one of the points.
static inline bool tw_points_either(tw_points_mask mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof mask);
    return (halves[0] | halves[1]) == UINT64_MAX;
}
