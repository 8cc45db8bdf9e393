// Impacts among bouncy bodies that touch several things at once. The solver would stop them all as
// one lump, and bouncing each contact by itself afterwards gives back only part of the energy. Fast
// bodies meet like that all the time, since sweeps leave each touching what it struck.
//
// So these impacts are resolved first, in waves: the points that are closing rebound together,
// which sets others closing. That is the method of Smith, Kaufman, Vouga, Tamstorf and Grinspun,
// "Reflections on Simultaneous Impact" (2012). What is left over goes to the solver.
#include "sim/physics/solver/axis.h"

enum {
    MOST_WAVES = 16, ///< Through one body in a step. One that is wedged would rebound forever.
    ITERATIONS = 8,
};

/// What the waves know of one body.
typedef struct wave_body {
    uint32_t wave; ///< The last that it was in.
    uint8_t wave_count;
    bool is_surveyed; ///< The next two are set.
    bool is_crowded;  ///< It has several contacts.
    bool is_held;     ///< By a joint, or by a contact that only the solver can answer for.
    bool is_queued;   ///< It is in the queue.
} wave_body;

/// A point of a contact that is closing.
typedef struct closing_point {
    uint32_t pair;
    int point;
    tw_axis normal;
    float restitution, speed, impulse, friction_impulse;
} closing_point;

typedef struct rebounds {
    const tw_sim *sim;
    const tw_solver *solver;
    tw_impacts *impacts;
    uint32_t *impact_numbers; ///< By pair: its place among the impacts, from 1.
    wave_body *bodies;        ///< By body.
    tw_slots queue;           ///< Bodies that may have a point closing, in turn.
    uint32_t wave;
    tw_slots members;      ///< Of this wave,
    closing_point *points; ///< and its points.
    int point_count;
} rebounds;

/// A duller contact loses most of the energy anyway, and its pile had better settle at once. One
/// that adds energy, as a bumper or a moving platform does, would add it again in every wave.
static bool is_elastic(const tw_sim *sim, uint32_t pair) {
    float restitution = sim->constraints[pair].restitution;
    return restitution > 0.5f && restitution <= 1 &&
           !(sim->pairs[pair].is_a_fixed && tw_is_awake(sim, sim->pairs[pair].bodies[0]));
}

static wave_body *survey(const rebounds *work, uint32_t body) {
    const tw_sim *sim = work->sim;
    wave_body *it = &work->bodies[body];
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

static float closing_speed(const rebounds *work, uint32_t pair, int point) {
    return -tw_speed_along(work->solver, tw_normal_axis(work->sim, pair, point));
}

// ---- Finding a wave ----------------------------------------------------------------------------

static void add_member(rebounds *work, uint32_t body) {
    if (tw_is_dynamic(work->sim, body) && work->bodies[body].wave != work->wave) {
        work->bodies[body].wave = work->wave;
        work->members.items[work->members.count++] = body;
    }
}

static void gather_points(rebounds *work, uint32_t pair, uint32_t side) {
    const tw_sim *sim = work->sim;
    const tw_pair *head = &sim->pairs[pair];
    for (int i = 0; i < head->point_count; i++) {
        float speed = closing_speed(work, pair, i);
        if (speed <= TW_IMPACT_SPEED * sim->meter ||
            speed * sim->delta <= sim->constraints[pair].points[i].separation)
            continue;
        add_member(work, head->bodies[1 - side]);
        // The second body is always dynamic, so the pair is seen from there just once.
        if (side == 1)
            work->points[work->point_count++] =
                (closing_point){pair, i, tw_normal_axis(sim, pair, i),
                                sim->constraints[pair].restitution, .speed = speed};
    }
}

/// Gathers all the bodies that closing points join to `first`. Returns whether they are to rebound
/// here, and not in the solver.
static bool gather_wave(rebounds *work, uint32_t first) {
    const tw_sim *sim = work->sim;
    work->wave++;
    work->members.count = 0;
    work->point_count = 0;
    add_member(work, first);
    bool is_free = true, is_crowded = false;
    for (uint32_t i = 0; i < work->members.count; i++) {
        uint32_t body = work->members.items[i];
        wave_body *it = survey(work, body);
        it->is_queued = false;
        is_free = is_free && !it->is_held && it->wave_count < MOST_WAVES;
        is_crowded = is_crowded || it->is_crowded;
        TW_EACH_PART(sim, body, part)
            TW_EACH_PAIR(sim, part, key)
                gather_points(work, key / 2, key % 2);
    }
    return is_free && is_crowded && work->point_count > 0;
}

// ---- Resolving it ------------------------------------------------------------------------------

static void set_impulse(const rebounds *work, closing_point *it, float impulse) {
    tw_push_along(work->solver, it->normal, impulse - it->impulse);
    it->impulse = impulse;
}

static int iterations_of(const rebounds *work) {
    return work->point_count > 1 ? ITERATIONS : 1;
}

/// Finds the impulses that just stop every point, by projected Gauss-Seidel.
static void compress(const rebounds *work) {
    for (int i = 0; i < iterations_of(work); i++)
        for (closing_point *it = work->points; it < work->points + work->point_count; it++) {
            float more = tw_impulse_for(work->solver, it->normal, 0);
            set_impulse(work, it, tw_max(it->impulse + more, 0));
        }
}

/// Poisson's law: a point gives back its restitution e times the impulse that stopped it.
static void expand(const rebounds *work) {
    closing_point *const end = work->points + work->point_count;
    for (closing_point *it = work->points; it < end; it++)
        set_impulse(work, it, it->impulse * (1 + it->restitution));
    // Impulses p scaled by k change each closing speed v by -k d, and so the energy by the sum of k
    // p (k d / 2 - v). Newton's law asks for d = (1 + e) v. At the k that meets that in the sum
    // over p, the energy comes out right however far from exact each impulse is.
    float wanted = 0, got = 0;
    for (const closing_point *it = work->points; it < end; it++) {
        wanted += it->impulse * it->speed * (1 + it->restitution);
        got += it->impulse * (it->speed - closing_speed(work, it->pair, it->point));
    }
    for (closing_point *it = work->points; got > 0 && it < end; it++)
        set_impulse(work, it, it->impulse * (wanted / got));
}

/// As in the solver, friction has only the impulse that stopped the point to work with.
static void apply_friction(const rebounds *work) {
    for (int i = 0; i < iterations_of(work); i++)
        for (closing_point *it = work->points; it < work->points + work->point_count; it++) {
            const tw_constraint *constraint = &work->sim->constraints[it->pair];
            const tw_contact_point *at = &constraint->points[it->point];
            tw_axis tangent = {{it->normal.places[0], it->normal.places[1]},
                               {-constraint->normal.y, constraint->normal.x},
                               {at->tangent_arm_a, at->tangent_arm_b}};
            float most = constraint->friction * it->impulse / (1 + it->restitution);
            float sum = it->friction_impulse + tw_impulse_for(work->solver, tangent, 0);
            sum = tw_max(tw_min(sum, most), -most);
            tw_push_along(work->solver, tangent, sum - it->friction_impulse);
            it->friction_impulse = sum;
        }
}

static void enqueue(rebounds *work, uint32_t body) {
    if (!tw_is_dynamic(work->sim, body) || work->bodies[body].is_queued)
        return;
    work->bodies[body].is_queued = true;
    work->queue.items[work->queue.count++] = body;
}

static void resolve_wave(rebounds *work) {
    compress(work);
    expand(work);
    apply_friction(work);
    for (const closing_point *it = work->points; it < work->points + work->point_count; it++) {
        tw_impact *impact = impact_of(work, it->pair);
        impact->rebound_speeds[it->point] = tw_max(impact->rebound_speeds[it->point], it->speed);
        impact->rebound_impulses[it->point] += it->impulse;
    }
    for (uint32_t i = 0; i < work->members.count; i++) {
        uint32_t body = work->members.items[i];
        assert(work->bodies[body].wave_count < MOST_WAVES); // So the queue has room.
        work->bodies[body].wave_count++;
        enqueue(work, body);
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

void tw_solve_rebounds(const tw_sim *sim, const tw_solver *solver, tw_slots awake,
                       tw_impacts *impacts) {
    if (!has_elastic(sim, impacts))
        return;
    int pair_count = tw_pair_list_count(sim->state->pairs);
    int body_count = tw_body_record_list_count(sim->state->bodies);
    rebounds work = {
        .sim = sim,
        .solver = solver,
        .impacts = impacts,
        .impact_numbers = tw_scratch(uint32_t, pair_count),
        .bodies = tw_scratch(wave_body, body_count),
        .queue.items = tw_sim_scratch(uint32_t, impacts->count + MOST_WAVES * awake.count),
        .members.items = tw_sim_scratch(uint32_t, body_count),
        .points = tw_sim_scratch(closing_point, 2 * pair_count),
    };
    for (uint32_t i = 0; i < impacts->count; i++) {
        uint32_t pair = impacts->items[i].pair;
        work.impact_numbers[pair] = i + 1;
        if (is_elastic(sim, pair))
            enqueue(&work, sim->pairs[pair].bodies[1]);
    }
    for (uint32_t i = 0; i < work.queue.count; i++) {
        uint32_t body = work.queue.items[i];
        if (work.bodies[body].is_queued && gather_wave(&work, body))
            resolve_wave(&work);
    }
    for (uint32_t i = 0; i < awake.count; i++)
        if (work.bodies[awake.items[i]].wave_count > 0)
            hand_over(&work, awake.items[i]);
}
