// Contact points, by separating axes and clipping (Catto, "Contact Manifolds", GDC 2007; Gregorius,
// "Robust Contact Creation", GDC 2015). The work is done in a's space.
#include "sim/physics/geometry/internal.h"

typedef struct pair {
    const tw_convex *a, *b; ///< Both in a's space.
    float margin, slop;
} pair;

static uint32_t id_of(int corner_a, int corner_b) {
    return (uint32_t)(corner_a << 8 | corner_b);
}

/// `on_b` is a point of b's core that lies `distance` from a's core along `normal`.
static inline tw_manifold one_point(float radius_a, float radius_b, tw_vec2 on_b, tw_vec2 normal,
                                    float distance, float margin) {
    float separation = distance - radius_a - radius_b;
    if (!(separation <= margin))
        return (tw_manifold){0};
    tw_vec2 midway = tw_vec2_add_scaled(on_b, normal, -radius_b - separation / 2);
    return (tw_manifold){normal, 1, {{midway, separation, 0}}};
}

static inline tw_manifold discs(tw_vec2 a, float radius_a, tw_vec2 b, float radius_b,
                                float margin) {
    tw_vec2 between = tw_vec2_sub(b, a);
    float distance = tw_norm(between);
    tw_vec2 normal = distance > 1e-15f ? tw_vec2_scale(between, 1 / distance) : tw_xy(0, -1);
    return one_point(radius_a, radius_b, b, normal, distance, margin);
}

static tw_manifold sides_and_disc(const tw_convex *a, tw_vec2 center, float radius, float margin) {
    int side = 0;
    float height = tw_height_over(a, 0, center);
    for (int i = 1; i < a->count; i++) {
        float other = tw_height_over(a, i, center);
        side = other > height ? i : side;
        height = tw_max(height, other);
    }
    if (height >= 0 || a->count == 2) {
        tw_vec2 along = tw_along(a->normals[side]);
        tw_vec2 from = a->points[side], to = a->points[tw_next_corner(a, side)];
        if (tw_dot(tw_vec2_sub(center, from), along) < 0)
            return discs(from, a->radius, center, radius, margin);
        if (tw_dot(tw_vec2_sub(center, to), along) > 0)
            return discs(to, a->radius, center, radius, margin);
    }
    return one_point(a->radius, radius, center, a->normals[side], height, margin);
}

// ---- Sides against sides -----------------------------------------------------------------------

typedef struct axis {
    int side;
    float separation;
} axis;

static inline axis best_axis_of(const tw_convex *own, int own_count, const tw_convex *other,
                                int other_count) {
    float least[TW_MAX_CORNERS] = {0};
    for (int i = 0; i < own_count; i++)
        least[i] = tw_height_over(own, i, other->points[0]);
    for (int j = 1; j < other_count; j++)
        for (int i = 0; i < own_count; i++)
            least[i] = tw_min(least[i], tw_height_over(own, i, other->points[j]));
    axis best = {0, least[0]};
    for (int i = 1; i < own_count; i++)
        best =
            (axis){least[i] > best.separation ? i : best.side, tw_max(best.separation, least[i])};
    return best;
}

/// The side of `own` that `other` is farthest in front of.
static axis best_axis(const tw_convex *own, const tw_convex *other) {
    // With constant counts, the compiler takes the four sides of a box at once.
    return own->count == 4 && other->count == 4
               ? best_axis_of(own, 4, other, 4)
               : best_axis_of(own, own->count, other, other->count);
}

/// Clips the incident side, the one of `other` that faces `side` of `own`, to the width of that
/// reference side. `own` is b if `is_of_b`.
static tw_manifold clip(const pair *both, int side, bool is_of_b) {
    const tw_convex *own = is_of_b ? both->b : both->a, *other = is_of_b ? both->a : both->b;
    tw_vec2 normal = own->normals[side], along = tw_along(normal), origin = own->points[side];
    int facing = tw_farthest(other->normals, other->count, tw_negated(normal));
    // The facing side runs the other way.
    int own_ends[2] = {side, tw_next_corner(own, side)};
    int ends[2] = {tw_next_corner(other, facing), facing};
    tw_vec2 first = tw_vec2_sub(other->points[ends[0]], origin);
    tw_vec2 last = tw_vec2_sub(other->points[ends[1]], origin);
    float width = tw_dot(tw_vec2_sub(own->points[own_ends[1]], origin), along);
    float low = tw_dot(first, along), high = tw_dot(last, along);

    // Sharp corners that barely overlap are let pass, so a box slides over a row of boxes.
    float radii = own->radius + other->radius;
    bool is_flush = radii == 0 && tw_dot(normal, other->normals[facing]) < -0.99f;
    float least = is_flush ? tw_min(both->slop, tw_min(width, high - low) / 4) : 0;
    if (high < least || low > width - least)
        return (tw_manifold){0};

    tw_manifold manifold = {.normal = is_of_b ? tw_negated(normal) : normal};
    tw_vec2 cut[2] = {first, last};
    if (low < 0 && high > low)
        cut[0] = tw_vec2_lerp(first, last, -low / (high - low));
    if (high > width && high > low)
        cut[1] = tw_vec2_lerp(last, first, (high - width) / (high - low));
    for (int i = 0; i < 2; i++) {
        float separation = tw_dot(cut[i], normal) - radii;
        if (separation <= both->margin)
            manifold.points[manifold.count++] = (tw_manifold_point){
                tw_vec2_add_scaled(tw_vec2_add(origin, cut[i]), normal,
                                   -other->radius - separation / 2),
                separation, is_of_b ? id_of(ends[i], own_ends[i]) : id_of(own_ends[i], ends[i])};
    }
    return manifold;
}

/// For blunt corners that overlap well, but whose facing sides do not.
static tw_manifold deepest_corner(const pair *both, axis best, bool is_of_b) {
    const tw_convex *own = is_of_b ? both->b : both->a, *other = is_of_b ? both->a : both->b;
    tw_vec2 normal = own->normals[best.side];
    int corner = tw_farthest(other->points, other->count, tw_negated(normal));
    tw_manifold manifold = one_point(own->radius, other->radius, other->points[corner], normal,
                                     best.separation, both->margin);
    manifold.normal = is_of_b ? tw_negated(normal) : normal;
    manifold.points[0].id = is_of_b ? id_of(corner, best.side) : id_of(best.side, corner);
    return manifold;
}

static tw_manifold sides_and_sides(const pair *both) {
    const tw_convex *a = both->a, *b = both->b;
    float radii = a->radius + b->radius;
    axis of_a = best_axis(a, b);
    if (of_a.separation > radii + both->margin)
        return (tw_manifold){0};
    axis of_b = best_axis(b, a);
    if (of_b.separation > radii + both->margin)
        return (tw_manifold){0};
    // Preferring a keeps the choice from flickering between two parallel sides.
    bool is_of_b = of_b.separation > of_a.separation + 0.1f * both->slop;
    tw_manifold manifold = clip(both, is_of_b ? of_b.side : of_a.side, is_of_b);
    float separation = tw_max(of_a.separation, of_b.separation);
    if (manifold.count == 0 && separation < -both->slop)
        return deepest_corner(both, is_of_b ? of_b : of_a, is_of_b);

    // Round corners can meet along a direction that is no side's normal. So can the ends of two
    // segments in one line.
    if (radii == 0 || separation < -both->slop)
        return manifold;
    tw_nearest_cores cores = tw_cores_between(a, b, tw_pose_at(tw_xy(0, 0)));
    float nearest = FLT_MAX;
    for (int i = 0; i < manifold.count; i++)
        nearest = tw_min(nearest, manifold.points[i].separation + radii);
    if (cores.distance == 0 || tw_abs(nearest - cores.distance) < 0.2f * both->slop)
        return manifold;
    manifold =
        one_point(a->radius, b->radius, cores.on_b, cores.normal, cores.distance, both->margin);
    manifold.points[0].id = id_of(cores.corners_a[0], cores.corners_b[0]);
    return manifold;
}

static tw_manifold two_sided(const pair *both) {
    const tw_convex *b = both->b;
    return b->count == 1 ? sides_and_disc(both->a, b->points[0], b->radius, both->margin)
                         : sides_and_sides(both);
}

// ---- Chains ------------------------------------------------------------------------------------

static tw_manifold against_front(const pair *both) {
    const tw_convex *a = both->a, *b = both->b;
    if (b->count > 1)
        return clip(both, 0, false);
    tw_vec2 along = tw_along(a->normals[0]), center = b->points[0];
    if (tw_dot(tw_vec2_sub(center, a->points[0]), along) < -0.1f * both->slop ||
        tw_dot(tw_vec2_sub(center, a->points[1]), along) > 0.1f * both->slop)
        return (tw_manifold){0};
    return one_point(0, b->radius, center, a->normals[0], tw_height_over(a, 0, center),
                     both->margin);
}

// A segment may push only in directions that the whole outline has there: its own normal, and
// around an outer corner as far as its neighbour's (Catto, "Ghost Collisions", 2020).
static tw_manifold one_sided(const pair *both) {
    const tw_convex *a = both->a;
    if (tw_height_over(a, 0, tw_centroid(both->b)) < 0)
        return (tw_manifold){0};
    tw_manifold manifold = two_sided(both);
    if (manifold.count == 0)
        return manifold;
    tw_vec2 front = a->normals[0];
    float lean = tw_cross(front, manifold.normal);
    int end = lean > 0;
    tw_vec2 onward = tw_unit(tw_vec2_sub(a->points[2 + end], a->points[end]));
    if (onward.x == 0 && onward.y == 0)
        onward = tw_negated(front);
    bool is_outer_corner = tw_dot(onward, front) < -0.01f;
    if (tw_abs(lean) < 1e-6f || !is_outer_corner)
        return against_front(both);
    return tw_dot(manifold.normal, onward) < 0.05f ? manifold : (tw_manifold){0};
}

// ---- Any two -----------------------------------------------------------------------------------

static tw_manifold in_order(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b,
                            float margin, float slop) {
    tw_pose b_in_a = tw_pose_between(at_a, at_b);
    tw_convex placed;
    placed.count = b->count;
    placed.radius = b->radius;
    placed.points[0] = tw_pose_point(b_in_a, b->points[0]);
    placed.normals[0] = tw_turned(b_in_a.turn, b->normals[0]);
    for (int i = 1; i < b->count; i++) {
        placed.points[i] = tw_pose_point(b_in_a, b->points[i]);
        placed.normals[i] = tw_turned(b_in_a.turn, b->normals[i]);
    }
    pair both = {a, &placed, margin, slop};
    tw_manifold manifold = a->is_one_sided ? one_sided(&both) : two_sided(&both);
    manifold.normal = tw_turned(at_a.turn, manifold.normal);
    for (int i = 0; i < manifold.count; i++)
        manifold.points[i].offset = tw_turned(at_a.turn, manifold.points[i].offset);
    return manifold;
}

tw_manifold tw_collide(const tw_convex *a, tw_pose at_a, const tw_convex *b, tw_pose at_b,
                       float margin, float slop) {
    tw_vec2 between = tw_vec2_sub(at_b.position, at_a.position);
    if (a->count == 1 && b->count == 1)
        return discs(tw_turned(at_a.turn, a->points[0]), a->radius,
                     tw_vec2_add(between, tw_turned(at_b.turn, b->points[0])), b->radius, margin);
    if (a->count > 1 && !b->is_one_sided)
        return in_order(a, at_a, b, at_b, margin, slop);
    if (a->is_one_sided)
        return (tw_manifold){0};
    tw_manifold manifold = in_order(b, at_b, a, at_a, margin, slop);
    manifold.normal = tw_negated(manifold.normal);
    for (int i = 0; i < manifold.count; i++)
        manifold.points[i].offset = tw_vec2_add(manifold.points[i].offset, between);
    return manifold;
}
