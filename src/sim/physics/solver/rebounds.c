// Impacts among bouncy bodies that touch several things at once. The solver would stop them all as
// one lump, and bouncing each contact by itself afterwards gives back only part of the energy. Fast
// bodies meet like that all the time, since sweeps leave each touching what it struck.
//
// So these impacts are played out first, in waves: the points that are closing rebound together,
// which sets others closing. That is the method of Smith, Kaufman, Vouga, Tamstorf and Grinspun,
// "Reflections on Simultaneous Impact" (2012). What is left over goes to the solver.
#include "sim/physics/solver/axis.h"
#include <string.h>

enum {
    MOST_WAVES = 16, ///< Through one body in a step. One that is wedged would rebound forever.
    ITERATIONS = 8,
};

typedef struct party {
    uint32_t wave; ///< The last that it was in.
    uint8_t wave_count;
    bool is_surveyed;
    bool is_crowded; ///< It has several contacts.
    bool is_held;    ///< By a joint, or by a contact that only the solver can answer for.
    bool is_waiting;
} party;

/// A point of a contact that is closing.
typedef struct blow {
    uint32_t pair;
    int point;
    float speed, impulse, friction_impulse;
} blow;

typedef struct rebounds {
    const tw_sim *sim;
    const tw_solver *solver;
    tw_impacts *impacts;
    uint32_t *impact_numbers; ///< By pair: its place among the impacts, from 1.
    party *parties;           ///< By body.
    tw_slots waiting;         ///< Bodies that may have a point closing, in turn.
    uint32_t wave;
    tw_slots members; ///< Of this wave,
    blow *blows;      ///< and its points.
    int blow_count;
} rebounds;

/// A duller contact loses most of the energy anyway, and its pile had better settle at once. One
/// that adds energy, as a bumper or a moving platform does, would add it again in every wave.
static bool is_elastic(const tw_sim *sim, uint32_t pair) {
    float restitution = sim->constraints[pair].restitution;
    return restitution > 0.5f && restitution <= 1 &&
           !(sim->pairs[pair].is_a_fixed && tw_is_awake(sim, sim->pairs[pair].bodies[0]));
}

static party *party_of(const rebounds *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    party *it = &work->parties[body];
    if (it->is_surveyed || !tw_is_dynamic(sim, body))
        return it;
    it->is_surveyed = true;
    it->is_held = sim->bodies[body].is_jointed || !tw_is_awake(sim, body);
    int count = 0;
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key) {
            if (sim->pairs[key / 2].point_count == 0)
                continue;
            it->is_crowded = ++count > 1;
            it->is_held = it->is_held || !is_elastic(sim, key / 2);
        }
    return it;
}

static tw_impact *impact_of(const rebounds *work, uint32_t pair) {
    if (work->impact_numbers[pair] == 0) {
        work->impacts->items[work->impacts->count++] = (tw_impact){.pair = pair};
        work->impact_numbers[pair] = work->impacts->count;
    }
    return &work->impacts->items[work->impact_numbers[pair] - 1];
}

static tw_axis normal_of(const rebounds *work, const blow *it) {
    return tw_normal_axis(work->sim, it->pair, it->point);
}

static float closing_speed(const rebounds *work, uint32_t pair, int point) {
    return -tw_speed_along(work->solver, tw_normal_axis(work->sim, pair, point));
}

// ---- Finding a wave ----------------------------------------------------------------------------

static void enlist(rebounds *work, uint32_t body) {
    if (tw_is_dynamic(work->sim, body) && work->parties[body].wave != work->wave) {
        work->parties[body].wave = work->wave;
        work->members.items[work->members.count++] = body;
    }
}

static void gather_blows(rebounds *work, uint32_t pair, uint32_t side) {
    const tw_sim *sim = work->sim;
    const tw_pair *head = &sim->pairs[pair];
    for (int i = 0; i < head->point_count; i++) {
        float speed = closing_speed(work, pair, i);
        if (speed <= TW_IMPACT_SPEED * sim->meter ||
            speed * sim->delta <= sim->constraints[pair].points[i].separation)
            continue;
        enlist(work, head->bodies[1 - side]);
        // The second body is always dynamic, so the pair is seen from there just once.
        if (side == 1)
            work->blows[work->blow_count++] = (blow){.pair = pair, .point = i, .speed = speed};
    }
}

/// All that closing points join to the body. Returns whether they are to rebound here.
static bool gather_wave(rebounds *work, uint32_t first) {
    const tw_sim *sim = work->sim;
    work->wave++;
    work->members.count = 0;
    work->blow_count = 0;
    enlist(work, first);
    bool is_free = true, is_crowded = false;
    for (uint32_t i = 0; i < work->members.count; i++) {
        uint32_t body = work->members.items[i];
        party *it = party_of(work, body);
        it->is_waiting = false;
        is_free = is_free && !it->is_held && it->wave_count < MOST_WAVES;
        is_crowded = is_crowded || it->is_crowded;
        TW_EACH_PART(sim, body, part)
            TW_EACH_PAIR(sim, part, key)
                gather_blows(work, key / 2, key % 2);
    }
    return is_free && is_crowded && work->blow_count > 0;
}

// ---- Playing it out ----------------------------------------------------------------------------

static void set_impulse(const rebounds *work, blow *it, float impulse) {
    tw_push_along(work->solver, normal_of(work, it), impulse - it->impulse);
    it->impulse = impulse;
}

static int iterations_of(const rebounds *work) {
    return work->blow_count > 1 ? ITERATIONS : 1;
}

static float restitution_of(const rebounds *work, const blow *it) {
    return work->sim->constraints[it->pair].restitution;
}

static void compress(const rebounds *work) {
    for (int i = 0; i < iterations_of(work); i++)
        for (blow *it = work->blows; it < work->blows + work->blow_count; it++) {
            float more = tw_impulse_for(work->solver, normal_of(work, it), 0);
            set_impulse(work, it, tw_max(it->impulse + more, 0));
        }
}

static void expand(const rebounds *work) {
    blow *const end = work->blows + work->blow_count;
    for (blow *it = work->blows; it < end; it++)
        set_impulse(work, it, it->impulse * (1 + restitution_of(work, it)));
    // However far from exact the impulses are, at this scale the energy comes out right.
    float wanted = 0, got = 0;
    for (const blow *it = work->blows; it < end; it++) {
        wanted += it->impulse * it->speed * (1 + restitution_of(work, it));
        got += it->impulse * (it->speed - closing_speed(work, it->pair, it->point));
    }
    for (blow *it = work->blows; got > 0 && it < end; it++)
        set_impulse(work, it, it->impulse * (wanted / got));
}

/// As in the solver, friction has only the impulse that stopped the point to work with.
static void rub(const rebounds *work) {
    for (int i = 0; i < iterations_of(work); i++)
        for (blow *it = work->blows; it < work->blows + work->blow_count; it++) {
            tw_axis tangent = tw_tangent_axis(work->sim, it->pair, it->point);
            float most = work->sim->constraints[it->pair].friction * it->impulse /
                         (1 + restitution_of(work, it));
            float sum = it->friction_impulse + tw_impulse_for(work->solver, tangent, 0);
            sum = tw_max(tw_min(sum, most), -most);
            tw_push_along(work->solver, tangent, sum - it->friction_impulse);
            it->friction_impulse = sum;
        }
}

static void keep_waiting(rebounds *work, uint32_t body) {
    if (!tw_is_dynamic(work->sim, body) || work->parties[body].is_waiting)
        return;
    work->parties[body].is_waiting = true;
    work->waiting.items[work->waiting.count++] = body;
}

static void play_wave(rebounds *work) {
    compress(work);
    expand(work);
    rub(work);
    for (const blow *it = work->blows; it < work->blows + work->blow_count; it++) {
        tw_impact *impact = impact_of(work, it->pair);
        impact->rebound_speeds[it->point] = tw_max(impact->rebound_speeds[it->point], it->speed);
        impact->rebound_impulses[it->point] += it->impulse;
    }
    for (uint32_t i = 0; i < work->members.count; i++) {
        work->parties[work->members.items[i]].wave_count++;
        keep_waiting(work, work->members.items[i]);
    }
}

/// Tells the solver how fast the body's contacts are closing after the waves.
static void hand_over(const rebounds *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    // The solver takes any other change of velocity for the work of its own contacts.
    uint32_t place = sim->marks[body].in_solver;
    work->solver->unconstrained[place] = work->solver->velocities[place];
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key)
            for (int i = 0; i < sim->pairs[key / 2].point_count; i++) {
                float speed = closing_speed(work, key / 2, i);
                if (speed > TW_IMPACT_SPEED * sim->meter || work->impact_numbers[key / 2])
                    impact_of(work, key / 2)->speeds[i] = speed;
            }
}

static bool has_elastic(const tw_sim *sim, const tw_impacts *impacts) {
    for (uint32_t i = 0; i < impacts->count; i++)
        if (is_elastic(sim, impacts->items[i].pair))
            return true;
    return false;
}

#define ZEROED(T, count) memset(tw_sim_scratch(T, count), 0, (count) * sizeof(T))

void tw_play_rebounds(const tw_sim *sim, const tw_solver *solver, tw_slots awake,
                      tw_impacts *impacts) {
    if (!has_elastic(sim, impacts))
        return;
    size_t pair_count = (size_t)tw_pair_list_count(sim->state->pairs);
    size_t body_count = (size_t)tw_body_record_list_count(sim->state->bodies);
    rebounds work = {
        .sim = sim,
        .solver = solver,
        .impacts = impacts,
        .impact_numbers = ZEROED(uint32_t, pair_count),
        .parties = ZEROED(party, body_count),
        .waiting.items = tw_sim_scratch(uint32_t, impacts->count + MOST_WAVES * awake.count),
        .members.items = tw_sim_scratch(uint32_t, body_count),
        .blows = tw_sim_scratch(blow, 2 * pair_count),
    };
    for (uint32_t i = 0; i < impacts->count; i++) {
        uint32_t pair = impacts->items[i].pair;
        work.impact_numbers[pair] = i + 1;
        if (is_elastic(sim, pair))
            keep_waiting(&work, sim->pairs[pair].bodies[1]);
    }
    for (uint32_t i = 0; i < work.waiting.count; i++) {
        uint32_t body = work.waiting.items[i];
        if (work.parties[body].is_waiting && gather_wave(&work, body))
            play_wave(&work);
    }
    for (uint32_t i = 0; i < awake.count; i++)
        if (work.parties[awake.items[i]].wave_count > 0)
            hand_over(&work, awake.items[i]);
}
