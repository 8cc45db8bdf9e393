// Moves the bodies by the solver's displacements, keeps count of how far each has travelled and how
// long it has rested, and picks out those that need continuous collision.
#include "sim/physics/solver/stages.h"
#include "sim/physics/sync.h"
#include <math.h>

tw_body_vec tw_limit_velocity(const tw_sim *sim, const tw_body_record *body, tw_body_vec velocity) {
    float most_turn = body->inverse_inertia == 0 ? 0 : body->reach > 0 ? TW_MAX_TURN : 4 * TW_PI;
    if (fabsf(velocity.angle) * sim->delta > most_turn)
        velocity.angle = copysignf(most_turn / sim->delta, velocity.angle);
    float excess = tw_max(fabsf(velocity.x), fabsf(velocity.y));
    if (excess > TW_MAX_SPEED * sim->meter) {
        velocity.x *= TW_MAX_SPEED * sim->meter / excess;
        velocity.y *= TW_MAX_SPEED * sim->meter / excess;
    }
    return velocity;
}

/// No point of the body's outline goes farther than this.
static inline float distance_of(const tw_body_record *record, tw_body_vec move) {
    return fabsf(move.x) + fabsf(move.y) + fabsf(move.angle) * record->reach;
}

/// Adds a move to the body's travel, which expires its manifolds, and refits its leaves when due.
static void note_travel(tw_sim *sim, uint32_t body, tw_body_vec move) {
    const tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    // A small body's manifolds must not grow stale in their angle either.
    float distance =
        distance_of(record, move) +
        (record->reach > 0 ? fabsf(move.angle) * TW_REUSE_DISTANCE * 25 * sim->meter : 0);
    float reuses = distance / (TW_REUSE_DISTANCE * sim->meter);
    reuses = reuses < 1000 ? reuses : 1000; // Unlike `tw_min`, for a NaN too.
    sim->marks[body].travel += (uint32_t)(reuses * TW_REUSE_TRAVEL) + 1;
    // Impacts are only looked for in new manifolds.
    float speed =
        distance_of(record, (tw_body_vec){own->velocity.x, own->velocity.y, own->spin, 0});
    if (speed > TW_IMPACT_SPEED / 2 * sim->meter)
        tw_expire_manifolds(sim, body);
    // Whether the travel has reached `bounds_due`, given that both wrap.
    if (sim->marks[body].travel - record->bounds_due < UINT32_MAX / 2)
        tw_fit_leaves(sim, body);
}

static void move_kinematic(const tw_sim *sim, uint32_t body) {
    const tw_body *own = &sim->body_copies[body].body;
    // From where the game put it, so that no rounding in the solver shows in its transform.
    tw_transform at = tw_synced_transform(sim, body);
    tw_place_body(&sim->bodies[body], tw_vec2_add_scaled(at.position, own->velocity, sim->delta),
                  at.angle + own->spin * sim->delta);
}

static void note_rest(const tw_sim *sim, uint32_t body, tw_body_vec move) {
    tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    float reach = tw_max(record->reach, tw_min(record->thickness, sim->meter));
    // Being pushed out of an overlap moves a body with no velocity.
    float speed = tw_max(fabsf(own->velocity.x) + fabsf(own->velocity.y) + fabsf(own->spin) * reach,
                         distance_of(record, move) / (2 * sim->delta));
    bool rests = speed < TW_REST_SPEED * sim->meter && !own->never_sleeps;
    record->rest_seconds = rests ? record->rest_seconds + sim->delta : 0;
}

/// Returns whether the body might have passed through something.
static bool move_dynamic(tw_sim *sim, uint32_t body, tw_body_vec velocity, tw_body_vec move) {
    tw_body_record *record = &sim->bodies[body];
    tw_body *own = &sim->body_copies[body].body;
    velocity = tw_limit_velocity(sim, record, velocity);
    own->velocity = tw_xy(velocity.x, velocity.y);
    own->spin = velocity.angle;
    tw_center_body(record, tw_vec2_add(record->center, tw_xy(move.x, move.y)),
                   record->angle + tw_allowed_turn(sim, body, move.angle));
    if (!sim->state->settings.never_sleeps)
        note_rest(sim, body, move);
    bool was_pressed = record->is_pressed;
    record->is_pressed = false;
    return was_pressed || distance_of(record, move) > record->thickness / 2;
}

tw_slots tw_move_bodies(tw_sim *sim, const tw_solver *solver, tw_slots awake) {
    tw_slots fast = {.items = tw_sim_scratch(uint32_t, awake.count)};
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t body = awake.items[i];
        tw_body_record *record = &sim->bodies[body];
        tw_body_vec move = solver->moves[i + 1];
        tw_begin_sweep(sim, body);
        if (tw_kind_of(sim, body) == TW_KINEMATIC) {
            move_kinematic(sim, body);
            // Speculative contacts are enough for a slower one.
            if (distance_of(record, move) > TW_CONTACT_MARGIN * sim->meter)
                fast.items[fast.count++] = body;
        } else if (move_dynamic(sim, body, solver->velocities[i + 1], move) ||
                   sim->body_copies[body].body.is_bullet) {
            tw_stop_at_statics(sim, body);
            record->bounds_due = sim->marks[body].travel;
            tw_expire_manifolds(sim, body);
            fast.items[fast.count++] = body;
        }
        note_travel(sim, body, move);
    }
    return fast;
}
