// Continuous collision between bodies that move. Each has gone its own way for a whole step, and
// its leaves cover that path, so whatever it crossed is among its pairs.
//
// Where two would pass through each other, one gives way: it goes back to where they met and rides
// on the other for the rest of the step. If neither is the plain loser, both go back. Their
// velocities are kept, for the next step's contact to act on. A body that is put somewhere else has
// a new path, so this goes in rounds.
#include "sim/physics/sync.h"
#include <math.h>
#include <string.h>

enum {
    MOST_ROUNDS = 32
};

typedef struct detour {
    uint32_t round;   ///< The last in which the body was put somewhere else, or 0.
    uint32_t partner; ///< What it met then, and is known to be clear of.
    uint32_t swept;   ///< The last round in which its pairs were looked at.
    uint32_t driver;  ///< What pushes it along, by way of any others that ride; or 0.
    bool is_pinned;   ///< It was pushed against something that stopped it.
} detour;

typedef struct encounters {
    tw_sim *sim;
    uint32_t round;
    detour *detours; ///< By body.
    tw_strike *strikes;
    int strike_count, strike_room;
    tw_slots altered; ///< In this round.
    tw_slots shoved;  ///< Sleepers, in any round.
} encounters;

static bool is_bullet(const tw_sim *sim, uint32_t body) {
    return sim->body_copies[body].body.is_bullet && tw_is_dynamic(sim, body);
}

static uint32_t driver_of(const encounters *work, uint32_t body) {
    return work->detours[body].driver ? work->detours[body].driver : body;
}

/// A body that rides is as hard to stop as its driver. One that has been put somewhere else yields
/// again only to a heavier, or two could hand it back and forth.
static bool gives_way(const encounters *work, uint32_t body, uint32_t other) {
    const tw_sim *sim = work->sim;
    const float much_lighter = 4;
    if (!tw_is_dynamic(sim, body) || !tw_is_dynamic(sim, other))
        return tw_is_dynamic(sim, body);
    bool is_lighter = sim->bodies[driver_of(work, body)].inverse_mass >
                      much_lighter * sim->bodies[driver_of(work, other)].inverse_mass;
    const detour *own = &work->detours[body];
    if (own->round > 0)
        return !own->is_pinned && (is_lighter || own->driver == other);
    if (is_bullet(sim, body) != is_bullet(sim, other))
        return is_bullet(sim, body);
    if (sim->bodies[body].is_jointed != sim->bodies[other].is_jointed)
        return !sim->bodies[body].is_jointed;
    return is_lighter;
}

// ---- Finding strikes ---------------------------------------------------------------------------

static void keep(encounters *work, tw_strike strike) {
    if (work->strike_count == work->strike_room) {
        work->strike_room = 2 * work->strike_room + 16;
        tw_strike *roomier = tw_sim_scratch(tw_strike, work->strike_room);
        for (int i = 0; i < work->strike_count; i++)
            roomier[i] = work->strikes[i];
        work->strikes = roomier;
    }
    work->strikes[work->strike_count++] = strike;
}

/// How far the second body has gone toward the first, along their contact's normal.
static float approach_of(const tw_sim *sim, uint32_t pair) {
    tw_sweep a = tw_sweep_of(sim, sim->pairs[pair].bodies[0]);
    tw_sweep b = tw_sweep_of(sim, sim->pairs[pair].bodies[1]);
    return tw_dot(tw_vec2_sub(tw_vec2_sub(a.to, a.from), tw_vec2_sub(b.to, b.from)),
                  sim->constraints[pair].normal);
}

/// How deep the pair may end up with no sweep, or INFINITY if it is left to its contact.
static float graze_of(const tw_sim *sim, uint32_t pair) {
    const tw_pair *head = &sim->pairs[pair];
    const tw_part *a = &sim->parts[sim->links[pair].parts[0]];
    const tw_part *b = &sim->parts[sim->links[pair].parts[1]];
    if (head->is_a_fixed)
        return tw_graze_of(b);
    if (is_bullet(sim, a->body) || is_bullet(sim, b->body))
        return tw_min(is_bullet(sim, a->body) ? tw_graze_of(a) : INFINITY,
                      is_bullet(sim, b->body) ? tw_graze_of(b) : INFINITY);
    // To put back a link of a whipping chain would tear the chain.
    if (sim->bodies[a->body].is_jointed && sim->bodies[b->body].is_jointed)
        return INFINITY;
    // Unless their middles all but pass, a contact parts them, and a tumbling pile is not held up.
    float apart = a->thickness + b->thickness, margin = apart / 4;
    if (head->point_count == 0)
        return apart - margin;
    // A contact is soft, so a hard enough blow drives them on through that margin.
    return approach_of(sim, pair) > margin ? margin : INFINITY;
}

/// What a heavy body heaps up before it is left to its contacts, or the heap would hold it back.
static bool are_swept_up_together(const encounters *work, const uint32_t bodies[2]) {
    uint32_t driver = work->detours[bodies[0]].driver;
    return driver == work->detours[bodies[1]].driver && tw_is_dynamic(work->sim, driver) &&
           !is_bullet(work->sim, bodies[0]) && !is_bullet(work->sim, bodies[1]);
}

static void sweep_pair(encounters *work, uint32_t pair) {
    const tw_sim *sim = work->sim;
    const uint32_t *bodies = sim->pairs[pair].bodies, *parts = sim->links[pair].parts;
    float graze = are_swept_up_together(work, bodies) ? INFINITY : graze_of(sim, pair);
    if (graze == INFINITY || tw_relative_travel(sim, bodies[0], bodies[1]) <= graze)
        return;
    // A chain can only be the target, and never meets another.
    const tw_convex *a = &sim->parts[parts[0]].convex, *b = &sim->parts[parts[1]].convex;
    if (a->is_one_sided && b->is_one_sided)
        return;
    int side =
        b->is_one_sided || (!a->is_one_sided && gives_way(work, bodies[0], bodies[1])) ? 0 : 1;
    tw_strike strike = {.cast.fraction = 1};
    tw_sweep_part(sim, parts[side], parts[1 - side], graze, &strike);
    if (strike.cast.is_hit)
        keep(work, strike);
}

static void sweep_pairs_of(encounters *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    work->detours[body].swept = work->round;
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key) {
            uint32_t other = sim->pairs[key / 2].bodies[1 - key % 2];
            bool is_settled = other == work->detours[body].partner &&
                              (work->detours[other].round < work->detours[body].round ||
                               work->detours[other].partner == body);
            if (!sim->pairs[key / 2].is_sensor && tw_kind_of(sim, other) != TW_STATIC &&
                !is_settled && work->detours[other].swept != work->round)
                sweep_pair(work, key / 2);
        }
}

// ---- Acting on them ----------------------------------------------------------------------------

static void note_detour(encounters *work, uint32_t body, uint32_t partner, uint32_t driver,
                        bool is_pinned) {
    work->detours[body].round = work->round;
    work->detours[body].partner = partner;
    work->detours[body].driver = is_pinned ? 0 : driver;
    work->detours[body].is_pinned = is_pinned;
    work->altered.items[work->altered.count++] = body;
}

static void go_back(encounters *work, uint32_t body, uint32_t other, float fraction) {
    if (work->sim->bodies[body].moved_at != work->sim->state->step)
        return;
    tw_take_back(work->sim, body, fraction);
    const detour *own = &work->detours[body];
    note_detour(work, body, other, 0, own->is_pinned || own->driver != 0);
}

static void ride(encounters *work, uint32_t body, uint32_t carrier, float fraction) {
    tw_sim *sim = work->sim;
    tw_body_record *record = &sim->bodies[body];
    if (record->moved_at != sim->state->step) {
        record->center_before = record->center;
        record->turn_before = record->pose.turn;
        record->moved_at = sim->state->step;
        work->shoved.items[work->shoved.count++] = body;
        tw_alert_pairs(sim, body);
    }
    record->rest_seconds = 0;
    tw_take_back(sim, body, fraction);
    tw_sweep sweep = tw_sweep_of(sim, carrier);
    tw_vec2 seat = tw_pose_within(tw_sweep_pose(&sweep, fraction), record->center);
    tw_center_body(record, tw_pose_point(tw_sweep_pose(&sweep, 1), seat), record->angle);
    // It is not carried through a wall. A dynamic carrier then has it in its way again.
    bool is_pinned = tw_stop_short(sim, body);
    note_detour(work, body, is_pinned && tw_is_dynamic(sim, carrier) ? 0 : carrier,
                driver_of(work, carrier), is_pinned);
}

static void settle(encounters *work, const tw_strike *strike) {
    uint32_t body = strike->body, target = strike->target;
    // It was found on paths that have changed since, and will be looked for again.
    if (work->detours[body].round == work->round || work->detours[target].round == work->round)
        return;
    float fraction = strike->cast.fraction;
    if (gives_way(work, body, target)) {
        ride(work, body, target, fraction);
    } else if (gives_way(work, target, body)) {
        ride(work, target, body, fraction);
    } else {
        go_back(work, body, target, fraction);
        go_back(work, target, body, fraction);
    }
    if (strike->is_deep && tw_is_dynamic(work->sim, body) &&
        work->sim->bodies[body].moved_at == work->sim->state->step)
        tw_arrest(work->sim, strike);
}

static int by_fraction(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const tw_strike *)a)->cast.fraction < ((const tw_strike *)b)->cast.fraction ? -1 : 1;
}

tw_slots tw_settle_encounters(tw_sim *sim, tw_slots fast) {
    if (fast.count == 0)
        return (tw_slots){0};
    size_t count = (size_t)tw_body_record_list_count(sim->state->bodies);
    encounters work = {.sim = sim,
                       .detours = memset(tw_sim_scratch(detour, count), 0, count * sizeof(detour)),
                       .altered.items = tw_sim_scratch(uint32_t, count),
                       .shoved.items = tw_sim_scratch(uint32_t, count)};
    for (work.round = 1; fast.count > 0 && work.round <= MOST_ROUNDS; work.round++) {
        tw_find_pairs(sim);
        work.strike_count = 0;
        for (uint32_t i = 0; i < fast.count; i++)
            sweep_pairs_of(&work, fast.items[i]);

        tw_sort(work.strikes, work.strike_count, by_fraction, NULL);
        work.altered.count = 0;
        for (int i = 0; i < work.strike_count; i++)
            settle(&work, &work.strikes[i]);
        fast = work.altered;
        tw_stop_at_tiles(sim, fast);
        for (uint32_t i = 0; i < fast.count; i++) {
            tw_expire_manifolds(sim, fast.items[i]);
            tw_fit_leaves(sim, fast.items[i]);
        }
    }
    return work.shoved;
}
