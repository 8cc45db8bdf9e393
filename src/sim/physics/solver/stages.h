// The stages of a step that find velocities and move the bodies. They carry records into the
// solver's own data, which solver.h has, and back out.
#pragma once

#include "sim/physics/contacts/contacts.h"
#include "sim/physics/solver/joint_solver.h"

/// Runs the substeps. `awake` gets the bodies in the solver's order, from its place 1 on.
tw_solver tw_solve(tw_sim *sim, tw_slots *awake, const tw_joint_jobs *joints, tw_impacts impacts);

/// Resolves simultaneous elastic impacts in the solver's velocities, and updates `impacts`.
void tw_solve_rebounds(const tw_sim *sim, const tw_solver *solver, tw_slots awake,
                       tw_impacts *impacts);

/// Fills in the jobs' ends, once the bodies have their places in the solver.
void tw_load_joints(const tw_sim *sim, const tw_joint_jobs *joints);

/// Colours the contacts that have points, and sorts them into the solver's groups.
void tw_group_contacts(const tw_sim *sim, tw_solver *solver, uint32_t lanes);

/// Whether no two contacts that may be solved at once write the same body.
bool tw_groups_are_disjoint(const tw_solver *solver, uint32_t lanes);

/// Moves the bodies as the solver says, but not through anything static. Returns those that may
/// have passed through another that moves.
tw_slots tw_move_bodies(tw_sim *sim, const tw_solver *solver, tw_slots awake);

/// Writes hinges' positions, once their bodies have moved.
void tw_count_turns(const tw_sim *sim, const tw_solver *solver, const tw_joint_jobs *joints);

/// A velocity, clamped to `TW_MAX_SPEED` and to the turn that this body may make in a step.
tw_body_vec tw_limit_velocity(const tw_sim *sim, const tw_body_record *body, tw_body_vec velocity);

/// Whether the body is dynamic and has an outline that turning moves, which a sweep must follow.
static inline bool tw_is_turn_bounded(const tw_sim *sim, uint32_t body) {
    return tw_kind_of(sim, body) == TW_DYNAMIC && sim->bodies[body].reach > 0;
}

/// As much of the solver's turn as the body makes. A sweep cannot turn by half a turn.
static inline float tw_allowed_turn(const tw_sim *sim, uint32_t body, float turn) {
    return tw_is_turn_bounded(sim, body) ? tw_clamp(turn, -TW_PI / 2, TW_PI / 2) : turn;
}
