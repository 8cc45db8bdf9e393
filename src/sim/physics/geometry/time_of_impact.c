// The time of impact of two parts that move and turn, by bilateral advancement (Catto, "Continuous
// Collision", GDC 2013): take the axis that separates them now, go on to where it stops separating
// them, and look again.
#include "sim/physics/geometry/internal.h"

tw_pose tw_sweep_pose(const tw_sweep *sweep, float fraction) {
    tw_vec2 turn = tw_unit(tw_vec2_lerp(sweep->turn_from, sweep->turn_to, fraction));
    if (turn.x == 0 && turn.y == 0)
        turn = sweep->turn_from;
    return (tw_pose){tw_vec2_sub(tw_vec2_lerp(sweep->from, sweep->to, fraction),
                                 tw_turned(turn, sweep->local_center)),
                     turn};
}

/// A separating axis, as a function of the fraction of the sweeps.
typedef struct separation {
    const tw_convex *parts[2];
    tw_sweep sweeps[2];
    float wanted, tolerance;
    tw_vec2 axis; ///< From the first part to the second.
    int owner;    ///< The part that the axis turns with, being a side's normal; or -1.
    int corners[2];
} separation;

/// How far apart `corners` are along the axis. With `picks`, they become the deepest there.
static float separation_at(separation *state, float fraction, bool picks) {
    tw_pose poses[2] = {tw_sweep_pose(&state->sweeps[0], fraction),
                        tw_sweep_pose(&state->sweeps[1], fraction)};
    tw_vec2 axis =
        state->owner < 0 ? state->axis : tw_turned(poses[state->owner].turn, state->axis);
    tw_vec2 points[2];
    for (int i = 0; i < 2; i++) {
        const tw_convex *part = state->parts[i];
        if (picks)
            state->corners[i] = tw_farthest(
                part->points, part->count, tw_unturned(poses[i].turn, i ? tw_negated(axis) : axis));
        points[i] = tw_pose_point(poses[i], part->points[state->corners[i]]);
    }
    return tw_dot(tw_vec2_sub(points[1], points[0]), axis);
}

/// Where `corners` are the wanted distance apart: false position, with a halving every other round.
static float root_between(separation *state, float early, float late) {
    float over = separation_at(state, early, false) - state->wanted;
    float under = separation_at(state, late, false) - state->wanted;
    for (int round = 0; round < 48 && over > state->tolerance; round++) {
        float middle = tw_lerp(early, late, round % 2 ? 0.5f : over / (over - under));
        float error = separation_at(state, middle, false) - state->wanted;
        if (error < -state->tolerance) {
            late = middle;
            under = error;
        } else {
            early = middle;
            over = error;
        }
    }
    return early;
}

/// How far toward `late` the axis still separates the parts.
static float separated_until(separation *state, float early, float late) {
    for (int tries = 0; tries < 2 * TW_MAX_CORNERS &&
                        separation_at(state, late, true) < state->wanted - state->tolerance;
         tries++)
        late = root_between(state, early, late);
    return late;
}

/// Whether `b` needs no sweep against the one-sided `a`: it starts behind, or stays well in front.
static bool passes_one_side(const tw_convex *a, const tw_sweep *sweep_a, const tw_convex *b,
                            const tw_sweep *sweep_b) {
    tw_vec2 middle = tw_centroid(b);
    float heights[2];
    for (int end = 0; end < 2; end++) {
        tw_vec2 point = tw_pose_point(tw_sweep_pose(sweep_b, (float)end), middle);
        heights[end] =
            tw_height_over(a, 0, tw_pose_within(tw_sweep_pose(sweep_a, (float)end), point));
    }
    // While its middle stays well in front, contacts are enough, and they do not snag.
    float safe = tw_convex_inner_reach(b, middle) / 2;
    return heights[0] < 0 || (heights[1] > safe && heights[0] - heights[1] < safe);
}

tw_cast tw_time_of_impact(const tw_convex *a, const tw_sweep *sweep_a, const tw_convex *b,
                          const tw_sweep *sweep_b, float limit, float slop) {
    if (a->is_one_sided && passes_one_side(a, sweep_a, b, sweep_b))
        return (tw_cast){0};
    separation state = {{a, b}, {*sweep_a, *sweep_b}, .tolerance = slop / 4};
    state.wanted = tw_max(slop, a->radius + b->radius - slop);
    // Working near b's start keeps the digits, however far out in the world it is.
    tw_vec2 origin = sweep_b->from;
    for (int i = 0; i < 2; i++) {
        state.sweeps[i].from = tw_vec2_sub(state.sweeps[i].from, origin);
        state.sweeps[i].to = tw_vec2_sub(state.sweeps[i].to, origin);
    }
    // An axis that turns can part them at both ends of a long stretch, and not in its middle.
    float turning = tw_norm(tw_vec2_sub(sweep_a->turn_to, sweep_a->turn_from)) +
                    tw_norm(tw_vec2_sub(sweep_b->turn_to, sweep_b->turn_from));
    float stretch = 0.05f / tw_max(turning, 0.05f);
    tw_cast cast = {.is_hit = true};
    for (int round = 0; round < 128; round++) {
        tw_pose at_a = tw_sweep_pose(&state.sweeps[0], cast.fraction);
        tw_pose b_in_a = tw_pose_between(at_a, tw_sweep_pose(&state.sweeps[1], cast.fraction));
        tw_nearest_cores cores = tw_cores_between(a, b, b_in_a);
        cast.normal = tw_turned(at_a.turn, cores.normal);
        cast.point = tw_vec2_add(
            origin, tw_pose_point(at_a, tw_vec2_add_scaled(cores.on_a, cores.normal, a->radius)));
        if (cores.distance <= state.wanted + 2 * state.tolerance)
            break;
        state.owner = cores.corners_a[0] != cores.corners_a[1]   ? 0
                      : cores.corners_b[0] != cores.corners_b[1] ? 1
                                                                 : -1;
        state.axis = state.owner == 0   ? cores.normal
                     : state.owner == 1 ? tw_unturned(b_in_a.turn, cores.normal)
                                        : cast.normal;
        float late = separated_until(&state, cast.fraction, tw_min(limit, cast.fraction + stretch));
        if (!(late < limit))
            return (tw_cast){0};
        if (late <= cast.fraction)
            break;
        cast.fraction = late;
    }
    return cast;
}
