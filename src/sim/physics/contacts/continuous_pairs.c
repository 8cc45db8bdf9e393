// Continuous collision between bodies that move. Each has gone its own way for a whole step, and
// its leaves cover that path, so whatever it crossed is among its pairs.
//
// Where two would pass through each other, one gives way: it is rewound to where they met and rides
// on the other for the rest of the step. If neither is the plain loser, both are rewound. Their
// velocities are kept, for the next step's contact to act on. A body that is corrected in either
// way has a new path, so this goes in rounds.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"
#include "sim/physics/tiles/collision.h"
#include <math.h>

/// What has been done to one body in this step.
typedef struct correction {
    uint32_t round;   ///< The last in which the body was corrected, or 0.
    uint32_t partner; ///< What it met then, and is known to be clear of.
    uint32_t swept;   ///< The last round in which its pairs were looked at.
    uint32_t driver;  ///< What pushes it along, by way of any others that ride; or 0.
    bool is_pinned;   ///< It was pushed against something that stopped it.
} correction;

/// What each of a body's pairs asks of it. In a pile it has dozens, so this is found once a round.
typedef struct body_path {
    uint32_t round; ///< The one that it is for, or 0.
    tw_vec2 motion;
    float turn_travel;
    bool is_static, is_bullet, is_jointed;
} body_path;

typedef struct pair_sweeps {
    tw_sim *sim;
    uint32_t round;
    correction *corrections; ///< By body.
    body_path *paths;        ///< By body.
    struct {
        tw_toi_hit *items;
        int count;
    } hits;
    tw_slots corrected; ///< The bodies corrected in this round.
    tw_slots pushed;    ///< The sleepers corrected in any round.
} pair_sweeps;

static bool is_bullet(const tw_sim *sim, uint32_t body) {
    return sim->body_copies[body].body.is_bullet && tw_is_dynamic(sim, body);
}

static uint32_t driver_of(const pair_sweeps *work, uint32_t body) {
    return work->corrections[body].driver ? work->corrections[body].driver : body;
}

/// Whether `body` is the one to ride on `other`. One that rides is as hard to stop as its driver.
/// One that has been corrected yields again only to a heavier, or two could hand it back and forth.
static bool gives_way(const pair_sweeps *work, uint32_t body, uint32_t other) {
    const tw_sim *sim = work->sim;
    const float much_lighter = 4;
    if (!tw_is_dynamic(sim, body) || !tw_is_dynamic(sim, other))
        return tw_is_dynamic(sim, body);
    bool is_lighter = sim->bodies[driver_of(work, body)].inverse_mass >
                      much_lighter * sim->bodies[driver_of(work, other)].inverse_mass;
    const correction *own = &work->corrections[body];
    if (own->round > 0)
        return !own->is_pinned && (is_lighter || own->driver == other);
    if (is_bullet(sim, body) != is_bullet(sim, other))
        return is_bullet(sim, body);
    if (sim->bodies[body].is_jointed != sim->bodies[other].is_jointed)
        return !sim->bodies[body].is_jointed;
    return is_lighter;
}

// ---- Finding times of impact -------------------------------------------------------------------

static void trace_path(const pair_sweeps *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    tw_sweep sweep = tw_sweep_of(sim, body);
    work->paths[body] = (body_path){.round = work->round,
                                    .motion = tw_vec2_sub(sweep.to, sweep.from),
                                    .turn_travel = tw_turn_travel(&sweep, sim->bodies[body].reach),
                                    .is_static = tw_kind_of(sim, body) == TW_STATIC,
                                    .is_bullet = is_bullet(sim, body),
                                    .is_jointed = sim->bodies[body].is_jointed};
}

/// No body moves while a round looks for its hits.
static inline const body_path *path_of(const pair_sweeps *work, uint32_t body) {
    if (work->paths[body].round != work->round)
        trace_path(work, body);
    return &work->paths[body];
}

/// How deep the pair may end up with no sweep, or INFINITY if it is left to its contact.
static float tolerated_depth(const tw_sim *sim, uint32_t pair, const body_path *first,
                             const body_path *second) {
    const tw_pair *head = &sim->pairs[pair];
    const tw_part *a = &sim->parts[sim->links[pair].parts[0]];
    const tw_part *b = &sim->parts[sim->links[pair].parts[1]];
    if (head->is_a_fixed)
        return tw_tolerated_depth(b);
    if (first->is_bullet || second->is_bullet)
        return tw_min(first->is_bullet ? tw_tolerated_depth(a) : INFINITY,
                      second->is_bullet ? tw_tolerated_depth(b) : INFINITY);
    // To put back a link of a whipping chain would tear the chain.
    if (first->is_jointed && second->is_jointed)
        return INFINITY;
    // Unless their middles all but pass, a contact parts them, and a tumbling pile is not held up.
    float apart = a->thickness + b->thickness, margin = apart / 4;
    if (head->point_count == 0)
        return apart - margin;
    // A contact is soft, so a hard enough blow drives them on through that margin.
    float approach =
        tw_dot(tw_vec2_sub(first->motion, second->motion), sim->constraints[pair].normal);
    return approach > margin ? margin : INFINITY;
}

/// Whether one dynamic body is pushing both along. What a heavy body heaps up before it is left to
/// its contacts, or the heap would hold it back.
static bool share_a_driver(const pair_sweeps *work, const uint32_t bodies[2]) {
    uint32_t driver = work->corrections[bodies[0]].driver;
    return driver != 0 && driver == work->corrections[bodies[1]].driver &&
           tw_is_dynamic(work->sim, driver) && !is_bullet(work->sim, bodies[0]) &&
           !is_bullet(work->sim, bodies[1]);
}

static void sweep_pair(pair_sweeps *work, uint32_t pair) {
    const tw_sim *sim = work->sim;
    const uint32_t *bodies = sim->pairs[pair].bodies, *parts = sim->links[pair].parts;
    const body_path *first = path_of(work, bodies[0]), *second = path_of(work, bodies[1]);
    float tolerance =
        share_a_driver(work, bodies) ? INFINITY : tolerated_depth(sim, pair, first, second);
    if (tolerance == INFINITY ||
        tw_distance(first->motion, second->motion) + first->turn_travel + second->turn_travel <=
            tolerance)
        return;
    // A chain can only be the target, and never meets another.
    const tw_convex *a = &sim->parts[parts[0]].convex, *b = &sim->parts[parts[1]].convex;
    if (a->is_one_sided && b->is_one_sided)
        return;
    int side =
        b->is_one_sided || (!a->is_one_sided && gives_way(work, bodies[0], bodies[1])) ? 0 : 1;
    tw_toi_hit hit = {.cast.fraction = 1};
    tw_sweep_part(sim, parts[side], parts[1 - side], tolerance, &hit);
    if (hit.cast.is_hit)
        *TW_SCRATCH_PUSH(work->hits) = hit;
}

static void sweep_pairs_of(pair_sweeps *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    work->corrections[body].swept = work->round;
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key) {
            uint32_t other = sim->pairs[key / 2].bodies[1 - key % 2];
            bool is_resolved = other == work->corrections[body].partner &&
                               (work->corrections[other].round < work->corrections[body].round ||
                                work->corrections[other].partner == body);
            if (work->corrections[other].swept != work->round && !is_resolved &&
                !sim->pairs[key / 2].is_sensor && !path_of(work, other)->is_static)
                sweep_pair(work, key / 2);
        }
}

// ---- Acting on them ----------------------------------------------------------------------------

static void note_correction(pair_sweeps *work, uint32_t body, uint32_t partner, uint32_t driver,
                            bool is_pinned) {
    correction *own = &work->corrections[body];
    assert(own->round != work->round); // So `corrected` has room.
    *own = (correction){work->round, partner, own->swept, is_pinned ? 0 : driver, is_pinned};
    work->corrected.items[work->corrected.count++] = body;
}

static void rewind_body(pair_sweeps *work, uint32_t body, uint32_t other, float fraction) {
    if (!tw_has_moved(work->sim, body))
        return;
    tw_rewind_body(work->sim, body, fraction);
    const correction *own = &work->corrections[body];
    note_correction(work, body, other, 0, own->is_pinned || own->driver != 0);
}

static void ride(pair_sweeps *work, uint32_t body, uint32_t carrier, float fraction) {
    tw_sim *sim = work->sim;
    tw_body_record *record = &sim->bodies[body];
    assert(tw_is_dynamic(sim, body));
    if (!tw_has_moved(sim, body)) {
        tw_begin_sweep(sim, body);
        work->pushed.items[work->pushed.count++] = body;
        tw_activate_pairs(sim, body);
    }
    record->rest_seconds = 0;
    tw_rewind_body(sim, body, fraction);
    tw_sweep sweep = tw_sweep_of(sim, carrier);
    tw_vec2 on_carrier = tw_pose_within(tw_sweep_pose(&sweep, fraction), record->center);
    tw_center_body(record, tw_pose_point(tw_sweep_pose(&sweep, 1), on_carrier), record->angle);
    // It is not carried through a wall. A dynamic carrier then has it in its way again.
    bool is_pinned = tw_stop_at_statics(sim, body);
    note_correction(work, body, is_pinned && tw_is_dynamic(sim, carrier) ? 0 : carrier,
                    driver_of(work, carrier), is_pinned);
}

static void resolve(pair_sweeps *work, const tw_toi_hit *hit) {
    uint32_t body = hit->body, target = hit->target;
    // A hit on a path that has changed since will be looked for again in the next round.
    if (work->corrections[body].round == work->round ||
        work->corrections[target].round == work->round)
        return;
    float fraction = hit->cast.fraction;
    if (gives_way(work, body, target)) {
        ride(work, body, target, fraction);
    } else if (gives_way(work, target, body)) {
        ride(work, target, body, fraction);
    } else {
        rewind_body(work, body, target, fraction);
        rewind_body(work, target, body, fraction);
    }
    if (hit->is_deep && tw_is_dynamic(work->sim, body) && tw_has_moved(work->sim, body))
        tw_stop_closing(work->sim, hit);
}

static int by_fraction(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const tw_toi_hit *)a)->cast.fraction < ((const tw_toi_hit *)b)->cast.fraction ? -1 : 1;
}

tw_slots tw_stop_at_bodies(tw_sim *sim, tw_slots fast) {
    const uint32_t most_rounds = 32;
    if (fast.count == 0)
        return (tw_slots){0};
    uint32_t count = tw_record_count(sim, TW_BODY_RECORD);
    pair_sweeps work = {.sim = sim,
                        .corrections = tw_scratch(correction, (int)count),
                        .paths = tw_scratch(body_path, (int)count),
                        .corrected.items = tw_sim_scratch(uint32_t, count),
                        .pushed.items = tw_sim_scratch(uint32_t, count)};
    for (work.round = 1; fast.count > 0 && work.round <= most_rounds; work.round++) {
        tw_find_pairs(sim);
        work.hits.count = 0;
        for (uint32_t i = 0; i < fast.count; i++)
            sweep_pairs_of(&work, fast.items[i]);

        tw_sort(work.hits.items, work.hits.count, by_fraction, NULL);
        work.corrected.count = 0;
        for (int i = 0; i < work.hits.count; i++)
            resolve(&work, &work.hits.items[i]);
        fast = work.corrected;
        tw_stop_at_tiles(sim, fast);
        for (uint32_t i = 0; i < fast.count; i++) {
            tw_expire_manifolds(sim, fast.items[i]);
            tw_fit_leaves(sim, fast.items[i]);
        }
    }
    return work.pushed;
}
