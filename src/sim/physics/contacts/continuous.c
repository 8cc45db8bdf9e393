// Continuous collision: the time of impact of one part with another within a step. A body that
// moved by much of its own thickness is swept against static shapes here, and against the rest in
// continuous_pairs.c. It is rewound to where it first hit, with its velocity, and the next step's
// contact stops it.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"
#include <float.h>

tw_sweep tw_sweep_of(const tw_sim *sim, uint32_t body) {
    const tw_body_record *record = &sim->bodies[body];
    bool has_moved = tw_has_moved(sim, body);
    // A turn of nearly half a circle cannot be interpolated, so such a sweep only slides.
    return (tw_sweep){
        .local_center = record->local_center,
        .from = has_moved ? record->center_before : record->center,
        .to = record->center,
        .turn_from =
            has_moved && record->reach > 0 && tw_dot(record->turn_before, record->pose.turn) > -0.9f
                ? record->turn_before
                : record->pose.turn,
        .turn_to = record->pose.turn,
    };
}

float tw_turn_travel(const tw_sweep *sweep, float reach) {
    // The chord between two directions is at least 2 / pi of the arc.
    return reach > 0 ? tw_distance(sweep->turn_from, sweep->turn_to) * (TW_PI / 2) * reach : 0;
}

float tw_relative_travel(const tw_sim *sim, uint32_t body, uint32_t other) {
    tw_sweep a = tw_sweep_of(sim, body), b = tw_sweep_of(sim, other);
    return tw_distance(tw_vec2_sub(a.to, a.from), tw_vec2_sub(b.to, b.from)) +
           tw_turn_travel(&a, sim->bodies[body].reach) +
           tw_turn_travel(&b, sim->bodies[other].reach);
}

typedef struct part_sweep {
    const tw_sim *sim;
    const tw_part *part, *target;
    tw_sweep sweep, target_sweep;
} part_sweep;

static tw_convex shrunk(const tw_part *part, float scale) {
    tw_convex convex = part->convex;
    convex.radius *= scale;
    for (int i = 0; i < convex.count; i++)
        convex.points[i] = tw_vec2_lerp(part->center, convex.points[i], scale);
    return convex;
}

/// Whether the part's centre would go into the target, which it almost touches along `normal`.
static tw_cast center_impact(const part_sweep *it, tw_vec2 normal) {
    tw_pose end = tw_sweep_pose(&it->target_sweep, 1);
    tw_vec2 center = it->part->center, from = tw_pose_point(tw_sweep_pose(&it->sweep, 0), center);
    from = tw_pose_point(end, tw_pose_within(tw_sweep_pose(&it->target_sweep, 0), from));
    tw_vec2 motion = tw_vec2_sub(tw_pose_point(tw_sweep_pose(&it->sweep, 1), center), from);
    // A little longer, so that it never ends so close that rounding could put it behind.
    tw_vec2 beyond = tw_vec2_add_scaled(motion, normal, -TW_SLOP / 2 * it->sim->meter);
    tw_cast cast = tw_cast_ray_at(&it->target->convex, end, from, beyond);
    cast.is_hit = cast.is_hit && tw_dot(motion, cast.normal) < 0;
    cast.fraction = 0;
    return cast;
}

/// A part that already touches the target would hit at 0 and never get anywhere. So then it is a
/// smaller copy that must not pass, and so on down to its centre. `depth` gets how many of those
/// sizes touched already.
static tw_cast first_impact(const part_sweep *it, float limit, int *depth) {
    const float scales[] = {1, 0.75f, 0.5f, 0.25f};
    tw_cast cast;
    for (*depth = 0; *depth < TW_COUNT(scales); ++*depth) {
        tw_convex convex = shrunk(it->part, scales[*depth]);
        cast = tw_time_of_impact(&it->target->convex, &it->target_sweep, &convex, &it->sweep, limit,
                                 TW_SLOP * it->sim->meter);
        if (!cast.is_hit || cast.fraction > 0)
            return cast;
    }
    return center_impact(it, cast.normal);
}

/// At most how deep the rest of the sweep, after `cast`, would take the part.
static float depth_after(const part_sweep *it, const tw_cast *cast) {
    tw_vec2 motion = tw_vec2_sub(tw_vec2_sub(it->sweep.to, it->sweep.from),
                                 tw_vec2_sub(it->target_sweep.to, it->target_sweep.from));
    float depth = tw_max(-tw_dot(motion, cast->normal), 0) +
                  tw_turn_travel(&it->sweep, it->sim->bodies[it->part->body].reach) +
                  tw_turn_travel(&it->target_sweep, it->sim->bodies[it->target->body].reach);
    return tw_dot(cast->normal, cast->normal) > 0 ? depth * (1 - cast->fraction) : FLT_MAX;
}

static bool lets_through(const tw_sim *sim, uint32_t part, tw_vec2 normal, int depth) {
    return tw_collider_of(sim, part)->is_one_way && (depth > 0 || !tw_is_on_top(sim, part, normal));
}

void tw_sweep_part(const tw_sim *sim, uint32_t part, uint32_t target, float tolerance,
                   tw_toi_hit *first) {
    uint32_t body = sim->parts[part].body, obstacle = sim->parts[target].body;
    assert(body != obstacle);
    part_sweep it = {sim, &sim->parts[part], &sim->parts[target], tw_sweep_of(sim, body),
                     tw_sweep_of(sim, obstacle)};
    if (it.target->is_static) {
        it.target_sweep.from = it.target_sweep.to;
        it.target_sweep.turn_from = it.target_sweep.turn_to;
    }
    int depth;
    tw_cast cast = first_impact(&it, first->cast.fraction, &depth);
    if (!cast.is_hit || cast.fraction >= first->cast.fraction ||
        (depth == 0 && depth_after(&it, &cast) < tolerance) ||
        lets_through(sim, target, cast.normal, depth) ||
        lets_through(sim, part, tw_vec2_scale(cast.normal, -1), depth))
        return;
    // Sliding over a seam, it goes no deeper than it does into the ground that it is on.
    tw_cast onto_ground = {0};
    if (depth == 0 && tw_find_flush_ground(sim, part, target, cast.normal, &onto_ground.normal) &&
        depth_after(&it, &onto_ground) < tolerance)
        return;
    *first = (tw_toi_hit){cast, body, obstacle, depth > 1};
}

void tw_rewind_body(const tw_sim *sim, uint32_t body, float fraction) {
    assert(tw_kind_of(sim, body) != TW_STATIC);
    tw_body_record *record = &sim->bodies[body];
    tw_sweep sweep = tw_sweep_of(sim, body);
    tw_vec2 turn = tw_sweep_pose(&sweep, fraction).turn;
    tw_center_body(record, tw_vec2_lerp(sweep.from, sweep.to, fraction),
                   record->reach > 0 ? tw_angle(turn) : record->angle);
}

static void apply_impulse(const tw_sim *sim, uint32_t body, tw_vec2 impulse) {
    tw_body *own = &sim->body_copies[body].body;
    own->velocity = tw_vec2_add_scaled(own->velocity, impulse, sim->bodies[body].inverse_mass);
}

// A plastic impact between the centres of mass: the impulse is the closing speed over the sum of
// the inverse masses.
void tw_stop_closing(const tw_sim *sim, const tw_toi_hit *hit) {
    uint32_t body = hit->body, target = hit->target;
    tw_vec2 center = sim->bodies[body].center, normal = hit->cast.normal;
    float closing = tw_dot(normal, tw_vec2_sub(tw_point_velocity(sim, target, center),
                                               tw_point_velocity(sim, body, center)));
    bool yields = tw_is_awake(sim, target);
    float inverse_mass =
        sim->bodies[body].inverse_mass + (yields ? sim->bodies[target].inverse_mass : 0);
    float impulse = tw_max(closing, 0) / inverse_mass;
    apply_impulse(sim, body, tw_vec2_scale(normal, impulse));
    if (yields)
        apply_impulse(sim, target, tw_vec2_scale(normal, -impulse));
}

static void sweep_through_statics(const tw_sim *sim, uint32_t slot, tw_toi_hit *first) {
    const tw_part *part = &sim->parts[slot];
    tw_sweep sweep = tw_sweep_of(sim, part->body);
    tw_bounds start = tw_bounds_grown(tw_convex_bounds(&part->convex, tw_sweep_pose(&sweep, 0)),
                                      tw_turn_travel(&sweep, sim->bodies[part->body].reach));
    for (tw_tree_search search = tw_tree_find_along(&sim->state->static_tree, sim->static_nodes,
                                                    start, tw_vec2_sub(sweep.to, sweep.from));
         tw_tree_next(&search);) {
        uint32_t target = (uint32_t)search.item;
        if (!tw_collider_of(sim, target)->is_sensor && tw_may_pair(sim, slot, target))
            tw_sweep_part(sim, slot, target, tw_tolerated_depth(part), first);
    }
}

bool tw_stop_at_statics(const tw_sim *sim, uint32_t body) {
    tw_toi_hit first = {.cast.fraction = 1};
    TW_EACH_PART(sim, body, part)
        if (!tw_collider_of(sim, part)->is_sensor)
            sweep_through_statics(sim, part, &first);
    if (!first.cast.is_hit)
        return false;
    tw_rewind_body(sim, body, first.cast.fraction);
    if (first.is_deep)
        tw_stop_closing(sim, &first);
    return true;
}
