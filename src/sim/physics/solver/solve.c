// Loads the awake bodies into the solver, runs its substeps over contacts and joints, and applies
// restitution. solver.h describes the method.
#include "sim/physics/solver/axis.h"
#include <string.h>

static tw_body_vec *zeroed_vecs(uint32_t count) {
    return memset(tw_sim_scratch(tw_body_vec, count), 0, count * sizeof(tw_body_vec));
}

static void load_body(const tw_sim *sim, const tw_solver *solver, uint32_t slot, uint32_t place) {
    const tw_body_record *record = &sim->bodies[slot];
    const tw_body *body = &sim->body_copies[slot].body;
    assert(record->is_active && body->kind != TW_STATIC);
    tw_body_vec velocity = {body->velocity.x, body->velocity.y, body->spin, 0};
    if (body->kind == TW_KINEMATIC) {
        solver->velocities[place] = solver->unconstrained[place] =
            (tw_body_vec){velocity.x + record->drive.x, velocity.y + record->drive.y,
                          velocity.angle + record->drive_spin, 0};
        solver->retentions[place] = (tw_body_vec){1, 1, 1, 0};
        return;
    }

    float h = solver->substep;
    tw_vec2 gravity = tw_vec2_scale(sim->state->settings.gravity, body->gravity_scale);
    tw_vec2 acceleration = tw_vec2_add_scaled(gravity, body->force, record->inverse_mass);
    tw_body_vec gain = {acceleration.x * h, acceleration.y * h,
                        body->torque * record->inverse_inertia * h, 0};
    // Damping is implicit, v' = v - h c v', so no value of it is unstable.
    float retention = body->damping > 0 ? 1 / (1 + h * body->damping) : 1;
    float spin_retention = body->spin_damping > 0 ? 1 / (1 + h * body->spin_damping) : 1;
    solver->velocities[place] = solver->unconstrained[place] =
        tw_limit_velocity(sim, record, velocity);
    solver->gains[place] = tw_limit_velocity(sim, record, gain);
    solver->retentions[place] = (tw_body_vec){retention, retention, spin_retention, 0};
    solver->inverse_masses[place] =
        (tw_body_vec){record->inverse_mass, record->inverse_mass, record->inverse_inertia, 0};
}

static tw_slots load_bodies(const tw_sim *sim, tw_solver *solver) {
    uint32_t count = tw_set_count(sim->awake);
    // With place 0, and rounded up to whole lanes.
    solver->body_count = (count + TW_MAX_LANES) / TW_MAX_LANES * TW_MAX_LANES;
    solver->velocities = zeroed_vecs(solver->body_count);
    solver->unconstrained = zeroed_vecs(solver->body_count);
    solver->moves = zeroed_vecs(solver->body_count);
    solver->inverse_masses = zeroed_vecs(solver->body_count);
    solver->gains = zeroed_vecs(solver->body_count);
    solver->retentions = zeroed_vecs(solver->body_count);

    tw_slots awake = {.items = tw_sim_scratch(uint32_t, count)};
    TW_EACH_SLOT(sim->awake, body) {
        awake.items[awake.count++] = body;
        sim->marks[body].in_solver = awake.count;
        load_body(sim, solver, body, awake.count);
    }
    return awake;
}

static void run_pass(const tw_solver *solver,
                     void (*pass)(const tw_solver *solver, const tw_contact_group *group)) {
    for (int i = 0; i < solver->group_count; i++)
        pass(solver, &solver->groups[i]);
}

static void run_substeps(const tw_kernel *kernel, const tw_solver *solver, int substeps,
                         const tw_joint_jobs *joints) {
    const tw_softness rigidity = tw_soften(0.25f / solver->substep, 2, solver->substep);
    tw_joint_job *const end = joints->items + joints->count;
    for (tw_joint_job *job = joints->items; job < end; job++) {
        tw_joint_add_inertia(solver, job);
        tw_joint_measure(solver, job);
    }
    for (int substep = 0; substep < substeps; substep++) {
        kernel->accelerate(solver);
        if (substep == 0)
            run_pass(solver, kernel->load);
        for (tw_joint_job *job = joints->items; job < end; job++)
            tw_joint_warm_start(solver, job);

        for (tw_joint_job *job = joints->items; job < end; job++)
            tw_joint_solve(solver, job, rigidity);
        run_pass(solver, kernel->push);

        kernel->move(solver);
        for (tw_joint_job *job = joints->items; job < end; job++) {
            tw_joint_measure(solver, job);
            tw_joint_solve(solver, job, (tw_softness){.mass_scale = 1});
        }
        run_pass(solver, kernel->relax);
    }
    run_pass(solver, kernel->store);
    solver->constraints[0] = (tw_constraint){0}; // Spare lanes may have left a negative zero.
    for (tw_joint_job *job = joints->items; job < end; job++)
        tw_joint_report(solver, job);
}

/// An impact at speed v and arm r gives the spin v r / (I / m + r^2), which is largest at r^2 = I /
/// m: v / 2 times the root of m / I. If that were cut down to the limit afterwards, the point that
/// was struck would go on into the wall. So for this step the body is given the inertia that keeps
/// it within the limit.
static void add_inertia(const tw_sim *sim, const tw_solver *solver, const tw_impact *impact) {
    float ratio = 2 * TW_MAX_TURN / sim->delta / tw_max(impact->speeds[0], impact->speeds[1]);
    for (int side = 0; side < 2; side++) {
        uint32_t body = sim->pairs[impact->pair].bodies[side];
        tw_body_vec *inverse = &solver->inverse_masses[sim->marks[body].in_solver];
        if (sim->bodies[body].reach > 0)
            inverse->angle = tw_min(inverse->angle, inverse->x * ratio * ratio);
    }
}

/// Makes each point that was stopped leave again, by Newton's law of restitution.
static void apply_restitution(const tw_sim *sim, const tw_solver *solver, const tw_impact *impact) {
    const tw_pair *head = &sim->pairs[impact->pair];
    tw_constraint *constraint = &sim->constraints[impact->pair];
    // Two points disturb each other, and a box that lands flat should leave flat.
    int rounds = head->point_count == 2 ? 8 : 1;
    for (int round = 0; round < rounds; round++)
        for (int i = 0; i < head->point_count; i++) {
            tw_contact_point *point = &constraint->points[i];
            if (!(impact->speeds[i] > TW_IMPACT_SPEED * sim->meter && point->total_impulse > 0))
                continue;
            tw_axis normal = tw_normal_axis(sim, impact->pair, i);
            float speed = constraint->restitution * impact->speeds[i];
            float impulse = tw_max(tw_impulse_for(solver, normal, speed), -point->total_impulse);
            point->total_impulse += impulse;
            tw_push_along(solver, normal, impulse);
        }
}

/// Bounces the impact, and reports it as a hit if it took an impulse.
static void finish_impact(tw_sim *sim, const tw_solver *solver, const tw_impact *impact) {
    tw_constraint *constraint = &sim->constraints[impact->pair];
    if (constraint->restitution > 0)
        apply_restitution(sim, solver, impact);
    float speeds[2];
    for (int i = 0; i < 2; i++) {
        speeds[i] = tw_max(impact->speeds[i], impact->rebound_speeds[i]);
        constraint->points[i].total_impulse += impact->rebound_impulses[i];
    }
    float faster = tw_max(speeds[0], speeds[1]);
    bool is_flat = tw_min(speeds[0], speeds[1]) > 0.9f * faster;
    tw_contact hit = tw_contact_at(sim, impact->pair, is_flat ? -1 : speeds[1] > speeds[0]);
    hit.speed = faster;
    if (hit.impulse > 0 && faster > TW_IMPACT_SPEED * sim->meter)
        tw_emit(sim->world, TW_FROM(tw_contact_hit, &hit));
}

tw_solver tw_solve(tw_sim *sim, tw_slots *awake, const tw_joint_jobs *joints, tw_impacts impacts) {
    const tw_kernel *kernel = tw_kernel_current();
    int substeps = sim->state->settings.substeps;
    tw_solver solver = {.substep = sim->delta / (float)substeps,
                        .max_push_speed = TW_MAX_PUSH_SPEED * sim->meter};
    *awake = load_bodies(sim, &solver);
    if (awake->count == 0)
        return solver;
    for (uint32_t i = 0; i < impacts.count; i++)
        add_inertia(sim, &solver, &impacts.items[i]);
    tw_solve_rebounds(sim, &solver, *awake, &impacts);
    tw_load_joints(sim, joints);
    tw_group_contacts(sim, &solver, kernel->lanes);
    run_substeps(kernel, &solver, substeps, joints);
    for (uint32_t i = 0; i < impacts.count; i++)
        finish_impact(sim, &solver, &impacts.items[i]);
    return solver;
}
