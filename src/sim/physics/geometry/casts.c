// Ray casts and shape casts against one convex part: what a motion in a straight line meets first.
#include "sim/physics/geometry/internal.h"

static void keep_first(tw_cast *best, float fraction, tw_vec2 normal) {
    if (fraction >= 0 && fraction <= 1 && (!best->is_hit || fraction < best->fraction))
        *best = (tw_cast){.is_hit = true, .fraction = fraction, .normal = normal};
}

static void cross_side(tw_cast *best, const tw_convex *convex, int side, tw_vec2 from,
                       tw_vec2 motion) {
    tw_vec2 normal = convex->normals[side];
    float closing = -tw_dot(normal, motion);
    if (closing <= 0)
        return;
    // Two sides that share a corner agree on which way the ray passes it, so none slips between.
    tw_vec2 lift = tw_vec2_scale(normal, convex->radius);
    tw_vec2 first = tw_vec2_sub(tw_vec2_add(convex->points[side], lift), from);
    tw_vec2 last =
        tw_vec2_sub(tw_vec2_add(convex->points[tw_next_corner(convex, side)], lift), from);
    if (tw_cross(motion, first) >= 0 && tw_cross(motion, last) <= 0)
        keep_first(best, -tw_dot(normal, first) / closing, normal);
}

static void cross_disc(tw_cast *best, tw_vec2 center, float radius, tw_vec2 from, tw_vec2 motion) {
    // Working from the ray's nearest point keeps the digits that the quadratic formula would lose.
    tw_vec2 direction = tw_unit(motion), start = tw_vec2_sub(from, center);
    float ahead = -tw_dot(start, direction);
    tw_vec2 nearest = tw_vec2_add_scaled(start, direction, ahead);
    float spare = radius * radius - tw_dot(nearest, nearest);
    if (spare < 0 || ahead <= 0)
        return;
    float half_chord = sqrtf(spare);
    keep_first(best, (ahead - half_chord) / tw_norm(motion),
               tw_unit(tw_vec2_add_scaled(nearest, direction, -half_chord)));
}

tw_cast tw_cast_ray_at(const tw_convex *target, tw_pose pose, tw_vec2 from, tw_vec2 motion) {
    tw_cast best = {0};
    // A ray inside a round part could still enter the disc at one of its corners.
    if (target->radius > 0 && tw_convex_contains(target, pose, from))
        return best;
    tw_vec2 start = tw_pose_within(pose, from), way = tw_unturned(pose.turn, motion);
    int sides = target->count == 1 ? 0 : target->is_one_sided ? 1 : target->count;
    for (int i = 0; i < sides; i++)
        cross_side(&best, target, i, start, way);
    for (int i = 0; target->radius > 0 && i < target->count; i++)
        cross_disc(&best, target->points[i], target->radius, start, way);
    best.point = tw_vec2_add_scaled(from, motion, best.fraction);
    best.normal = tw_turned(pose.turn, best.normal);
    return best;
}

// The distance is a convex function of the fraction, so Newton's method never overshoots
// (conservative advancement: Mirtich, 1996).
tw_cast tw_cast_convex_at(const tw_convex *target, tw_pose pose, const tw_convex *moving,
                          tw_pose from, tw_vec2 motion, float skin, float tolerance) {
    tw_pose start = tw_pose_between(pose, from), at = start;
    tw_vec2 way = tw_unturned(pose.turn, motion);
    if (target->is_one_sided &&
        tw_height_over(target, 0, tw_pose_point(start, tw_centroid(moving))) < 0)
        return (tw_cast){0};
    float wanted = skin + target->radius + moving->radius, sliding = 1e-5f * tw_norm(way);
    tw_cast cast = {.is_hit = true};
    for (int round = 0; round < 32; round++) {
        tw_nearest_cores cores = tw_cores_between(target, moving, at);
        if (cores.distance == 0 && round > 0)
            break;
        cast.normal = tw_turned(pose.turn, cores.normal);
        cast.point =
            tw_pose_point(pose, tw_vec2_add_scaled(cores.on_a, cores.normal, target->radius));
        float closing = -tw_dot(way, cores.normal);
        if (cores.distance > 0 && closing <= sliding)
            return (tw_cast){0};
        if (cores.distance <= wanted + tolerance)
            break;
        cast.fraction += (cores.distance - wanted - tolerance / 2) / closing;
        if (!(cast.fraction <= 1))
            return (tw_cast){0};
        at.position = tw_vec2_add_scaled(start.position, way, cast.fraction);
    }
    return cast;
}
