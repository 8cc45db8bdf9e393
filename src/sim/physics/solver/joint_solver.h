// Joints in the solver. They are few beside contacts, and are solved one at a time. A joint is a
// set of rows, each a constraint on one degree of freedom between its two bodies.
#pragma once

#include "sim/physics/solver/solver.h"
#include <tickwork/physics/joints.h>

/// One end of a joint, as the step begins.
typedef struct tw_joint_end {
    uint32_t body; ///< In the solver.
    tw_vec2 center;
    float angle;
    tw_vec2 anchor; ///< From the centre, in the body's own space.
} tw_joint_end;

/// A distance or an angle between two bodies, `value`, with its Jacobian. It changes at the rate
///     direction . (vb - va) + arm_b * wb - arm_a * wa
typedef struct tw_joint_row {
    tw_vec2 direction;
    float arm_a, arm_b;
    float value;
} tw_joint_row;

/// A joint while it is solved. The caller fills in the first group of fields, and zeroes the rest.
typedef struct tw_joint_job {
    tw_joint *joint;
    tw_joint_end a, b;
    float angle; ///< Of b, from where it rests beside a, as the step begins. It may be many turns.
    float motor_speed;

    tw_joint_row free, turn; ///< The joint's position, and the angle between its bodies.
    tw_joint_row locks[2];   ///< What it holds at 0.
    tw_joint_row projected;  ///< The position with the locks projected out, for limits and motors.
    tw_vec2 arm_b;
    tw_joint_row applied; ///< All that it has given the bodies in this substep.
} tw_joint_job;

/// The joints of a step, as parallel arrays in scratch memory.
typedef struct tw_joint_jobs {
    tw_joint_job *items;
    tw_entity *entities;
    uint32_t (*bodies)[2]; ///< Their slots; 0 for the world.
    uint32_t count;
} tw_joint_jobs;

static inline bool tw_joint_has_limit(const tw_joint *joint) {
    return joint->limit.low != 0 || joint->limit.high != 0;
}

/// After a change, clears the impulses of what is switched off, or all of them.
void tw_joint_clear_impulses(tw_joint *joint, bool everything);

/// Works out the joint's rows from where its bodies have got to.
void tw_joint_measure(const tw_solver *solver, tw_joint_job *job);

/// Raises the inertia of its bodies for this step, if its load would otherwise shake them.
void tw_joint_add_inertia(const tw_solver *solver, const tw_joint_job *job);

void tw_joint_warm_start(const tw_solver *solver, tw_joint_job *job);

/// Errors are pushed away at the `bias_rate` of `softness`, so with none it only relaxes.
void tw_joint_solve(const tw_solver *solver, tw_joint_job *job, tw_softness softness);

/// Writes the fields that games read.
void tw_joint_report(const tw_solver *solver, const tw_joint_job *job);
