// Convex shapes, and how two of them meet. Nothing here knows of worlds or bodies. Lengths are in
// the caller's unit, and so are the tolerances that it passes.
#pragma once

#include <tickwork/physics/shapes.h>

// ---- Points ------------------------------------------------------------------------------------

static inline bool tw_same_point(tw_vec2 a, tw_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/// Twice the signed area of a triangle: above zero if a, b, c go clockwise on the screen.
static inline float tw_winding(tw_vec2 a, tw_vec2 b, tw_vec2 c) {
    return tw_cross(tw_vec2_sub(b, a), tw_vec2_sub(c, a));
}

/// Above zero if the corners go clockwise on the screen.
static inline float tw_polygon_area(const tw_vec2 *corners, int count) {
    float doubled = 0;
    for (int i = 2; i < count; i++)
        doubled += tw_winding(corners[0], corners[i - 1], corners[i]);
    return doubled / 2;
}

// ---- Poses -------------------------------------------------------------------------------------

typedef struct tw_pose {
    tw_vec2 position;
    tw_vec2 turn; ///< The cosine and sine of its angle, as `tw_direction` gives them.
} tw_pose;
TW_DECLARE_(tw_pose);

static inline tw_pose tw_pose_at(tw_vec2 position) {
    return (tw_pose){position, {1, 0}};
}

/// `v` turned by `turn`, and turned back. `v` may be a turn too.
static inline tw_vec2 tw_turned(tw_vec2 turn, tw_vec2 v) {
    return tw_xy(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

static inline tw_vec2 tw_unturned(tw_vec2 turn, tw_vec2 v) {
    return tw_xy(turn.x * v.x + turn.y * v.y, turn.x * v.y - turn.y * v.x);
}

/// A point from the pose's own space to the space around it, and back.
static inline tw_vec2 tw_pose_point(tw_pose pose, tw_vec2 point) {
    return tw_vec2_add(pose.position, tw_turned(pose.turn, point));
}

static inline tw_vec2 tw_pose_within(tw_pose pose, tw_vec2 point) {
    return tw_unturned(pose.turn, tw_vec2_sub(point, pose.position));
}

/// `b` in the space of `a`.
static inline tw_pose tw_pose_between(tw_pose a, tw_pose b) {
    return (tw_pose){tw_pose_within(a, b.position), tw_unturned(a.turn, b.turn)};
}

/// The velocity that `spin`, in radians a second, gives a point at `arm` from the centre.
static inline tw_vec2 tw_spin_velocity(float spin, tw_vec2 arm) {
    return tw_xy(-spin * arm.y, spin * arm.x);
}

/// The same angle, within half a turn of 0.
static inline float tw_wrap_angle(float angle) {
    return tw_abs(angle) > TW_PI ? tw_angle_between(0, angle) : angle;
}

// ---- Bounds ------------------------------------------------------------------------------------

typedef struct tw_bounds {
    tw_vec2 low, high;
} tw_bounds;
TW_DECLARE_(tw_bounds);

#ifdef __wasm_simd128__
// Browsers compile a choice between two floats to a branch, which in a tree is a toss of a coin.
typedef float tw_bounds_lanes __attribute__((vector_size(16)));

static inline tw_bounds_lanes tw_lanes_of_bounds(tw_bounds bounds) {
    tw_bounds_lanes lanes;
    __builtin_memcpy(&lanes, &bounds, sizeof lanes);
    return lanes;
}
#endif

/// Bounds that only touch do overlap.
static inline bool tw_bounds_overlap(tw_bounds a, tw_bounds b) {
#ifdef __wasm_simd128__
    tw_bounds_lanes p = tw_lanes_of_bounds(a), q = tw_lanes_of_bounds(b);
    return __builtin_wasm_all_true_i32x4(__builtin_shufflevector(p, q, 0, 1, 4, 5) <=
                                         __builtin_shufflevector(p, q, 6, 7, 2, 3));
#else
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
#endif
}

static inline bool tw_bounds_contain(tw_bounds outer, tw_bounds inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

static inline tw_bounds tw_bounds_union(tw_bounds a, tw_bounds b) {
#ifdef __wasm_simd128__
    tw_bounds_lanes p = tw_lanes_of_bounds(a), q = tw_lanes_of_bounds(b);
    tw_bounds_lanes both = __builtin_shufflevector(__builtin_wasm_pmin_f32x4(p, q),
                                                   __builtin_wasm_pmax_f32x4(p, q), 0, 1, 6, 7);
    __builtin_memcpy(&a, &both, sizeof a);
    return a;
#else
    return (tw_bounds){{tw_min(a.low.x, b.low.x), tw_min(a.low.y, b.low.y)},
                       {tw_max(a.high.x, b.high.x), tw_max(a.high.y, b.high.y)}};
#endif
}

static inline tw_bounds tw_bounds_with(tw_bounds bounds, tw_vec2 point) {
    return tw_bounds_union(bounds, (tw_bounds){point, point});
}

static inline tw_bounds tw_bounds_of_rect(tw_rect rect) {
    return (tw_bounds){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}

static inline tw_rect tw_rect_of_bounds(tw_bounds bounds) {
    tw_vec2 size = tw_vec2_sub(bounds.high, bounds.low);
    return tw_xywh(bounds.low.x, bounds.low.y, size.x, size.y);
}

static inline tw_bounds tw_bounds_grown(tw_bounds bounds, float margin) {
    return (tw_bounds){{bounds.low.x - margin, bounds.low.y - margin},
                       {bounds.high.x + margin, bounds.high.y + margin}};
}

static inline tw_bounds tw_bounds_moved(tw_bounds bounds, tw_vec2 offset) {
    return (tw_bounds){tw_vec2_add(bounds.low, offset), tw_vec2_add(bounds.high, offset)};
}

// ---- Convex parts ------------------------------------------------------------------------------

/// All that lies within `radius` of its *core*: a point, a segment or a convex polygon.
typedef struct tw_convex {
    int count;
    float radius;
    /// A segment of a chain, which blocks toward `normals[0]`. `points[2]` comes before it in the
    /// chain and `points[3]` after it; where nothing does, that is the segment's own end.
    bool is_one_sided;
    tw_vec2 points[TW_MAX_CORNERS];  ///< Clockwise on the screen.
    tw_vec2 normals[TW_MAX_CORNERS]; ///< Outward, of the side from each point to the next.
} tw_convex;
TW_DECLARE_(tw_convex);

/// A shape that has passed `tw_shape_check` has one part, or one for each segment of a chain.
/// `pose` places the part, as a child's collider is placed on its body.
int tw_shape_part_count(const tw_shape *shape);
tw_convex tw_shape_part(const tw_shape *shape, int index, tw_pose pose);

tw_bounds tw_convex_bounds(const tw_convex *convex, tw_pose pose);

/// A part's mass at a density of 1. A segment has an area of 0.
typedef struct tw_convex_mass {
    float area;
    float inertia; ///< About `center`.
    tw_vec2 center;
} tw_convex_mass;
tw_convex_mass tw_convex_mass_of(const tw_convex *convex);

/// The centroid of its core. A chain holds a part for as long as this is in front of it, so it is
/// also the point that sweeps keep from passing.
tw_vec2 tw_centroid(const tw_convex *convex);

/// How far its outline is from a point inside it, at the nearest and at the farthest.
float tw_convex_inner_reach(const tw_convex *convex, tw_vec2 from);
float tw_convex_outer_reach(const tw_convex *convex, tw_vec2 from);

// ---- Contact -----------------------------------------------------------------------------------

typedef struct tw_manifold_point {
    tw_vec2 offset;   ///< Midway between the surfaces, from a's position, along the world's axes.
    float separation; ///< Below 0 where they overlap.
    uint32_t id;      ///< Below 65,536. The same for as long as the same features meet.
} tw_manifold_point;

typedef struct tw_manifold {
    tw_vec2 normal; ///< From a to b, in world space.
    int count;
    tw_manifold_point points[2];
} tw_manifold;

/// Where two parts touch, or are within `margin` of it. They may come in either order. `slop` is a
/// length too small to matter, such as 5 mm. Two one-sided segments never touch.
tw_manifold tw_collide(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b,
                       float margin, float slop);

// ---- Distance and casts ------------------------------------------------------------------------

/// The distance between two parts. It is below 0 if they overlap, but never by more than their two
/// radii. Here a one-sided segment counts as a plain one.
float tw_gap_between(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b);
bool tw_convex_contains(const tw_convex *convex, tw_pose pose, tw_vec2 point);

typedef struct tw_cast {
    bool is_hit;
    float fraction; ///< Of the motion.
    tw_vec2 point;  ///< On what was hit.
    tw_vec2 normal; ///< Out of what was hit.
} tw_cast;

/// A ray that starts inside the part, or behind a one-sided segment, misses it.
tw_cast tw_cast_ray_at(const tw_convex *target, tw_pose pose, tw_vec2 from, tw_vec2 motion);

/// Where `moving` first comes within `skin` of `target`, give or take `tolerance`. If it starts
/// that close, it hits at 0 unless it is leaving or sliding along. If it starts so deep that there
/// is no telling, it hits at 0 with no normal. A one-sided segment is only hit from its front.
tw_cast tw_cast_convex_at(const tw_convex *target, tw_pose pose, const tw_convex *moving,
                          tw_pose from, tw_vec2 motion, float skin, float tolerance);

/// A body's motion over a step. Its centre moves in a line, and it turns by less than half a turn.
typedef struct tw_sweep {
    tw_vec2 local_center;
    tw_vec2 from, to; ///< Of the centre.
    tw_vec2 turn_from, turn_to;
} tw_sweep;

tw_pose tw_sweep_pose(const tw_sweep *sweep, float fraction);

/// The first fraction of their sweeps, below `limit`, at which two parts touch: sharp ones are then
/// `slop` apart, and round ones overlap by that much. It is a hit at 0 if they start that close.
/// `a` is what is hit. If it is one-sided, that is not from behind, nor by sliding along it.
tw_cast tw_time_of_impact(const tw_convex *a, const tw_sweep *sweep_a, const tw_convex *b,
                          const tw_sweep *sweep_b, float limit, float slop);
