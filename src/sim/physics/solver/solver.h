// The constraint solver's data, which lasts for one step.
//
// The method is Erin Catto's soft step ("Solver2D", 2024): several substeps, each of which pushes
// once with soft constraints, moves the bodies, and then relaxes once to take back the energy that
// pushing added. Contacts are coloured so that those of one colour share no dynamic body ("SIMD
// Matters", 2024). Their order within a colour cannot matter, so any number of vector lanes gives
// the same bits.
#pragma once

#include <tickwork/base.h>

/// A body's three degrees of freedom, as its velocity, its displacement or its inverse mass. It is
/// padded to four floats, to load as one vector.
typedef struct tw_body_vec {
    float x, y, angle, spare;
} tw_body_vec;

/// A contact point. With r from a body's centre to it, n the normal and t = (-n.y, n.x), the arms
/// are r x n and r x t: how fast the point moves along each for a unit of spin.
typedef struct tw_contact_point {
    float normal_arm_a, normal_arm_b, tangent_arm_a, tangent_arm_b;
    float separation;
    float normal_impulse, tangent_impulse; ///< Of one substep, to start the next step from.
    float total_impulse;                   ///< Along the normal, over the last step.
} tw_contact_point;

/// A manifold as the solver wants it, in groups of four floats that load straight into lanes.
typedef struct tw_constraint {
    tw_vec2 normal;
    float friction, restitution;
    tw_contact_point points[2];
} tw_constraint;

/// A damped spring as an implicit step sees it (Catto, "Soft Constraints", 2011). With w its
/// angular frequency and z its damping ratio, a step h of m C'' = -m w^2 C - 2 m z w C', taken at
/// the end of the step, gives for an error C with the rate C':
///
///     bias_rate = w / (2 z + h w)
///     mass_scale = s / (1 + s), where s = h w (2 z + h w)
///     new summed impulse = mass_scale * (sum - m (C' + bias_rate * C))
///
/// The mass cancels out of both factors, so one softness serves every body.
typedef struct tw_softness {
    float bias_rate, mass_scale;
} tw_softness;

static inline tw_softness tw_soften(float hertz, float damping, float substep) {
    float omega = TW_TAU * hertz;
    float resistance = 2 * damping + substep * omega;
    float stiffness = substep * omega * resistance;
    return (tw_softness){omega / resistance, stiffness / (1 + stiffness)};
}

/// Contacts of one colour and one number of points. Spare lanes hold constraint 0 and body 0.
typedef struct tw_contact_group {
    uint32_t first, count; ///< In the solver's lists; both are multiples of the lanes.
    bool has_two_points;
    bool is_a_fixed;  ///< Side a is not dynamic, so lanes may share it and it is never written.
    bool is_overflow; ///< They found no colour and may share bodies, so each has a batch to itself.
    tw_softness softness;
    void *batches; ///< The kernel's own: a batch is one contact in each lane.
} tw_contact_group;

enum {
    TW_MAX_LANES = 8,
    TW_FLOATS_PER_BATCH = 7, ///< In each lane; and so many more for each point:
    TW_FLOATS_PER_POINT = 11,
};

typedef struct tw_solver {
    float substep;        ///< In seconds.
    float max_push_speed; ///< In pixels a second.

    // By a body's place, and aligned for any lanes. Place 0 stands for all that does not move.
    uint32_t body_count; ///< Rounded up to fill them.
    tw_body_vec *velocities;
    tw_body_vec *unconstrained; ///< The velocities as they were before this substep's constraints.
    tw_body_vec *moves;         ///< Since the step began.
    tw_body_vec *inverse_masses;
    tw_body_vec *gains, *retentions; ///< What forces add in a substep, and what damping leaves.

    // By contact.
    tw_constraint *constraints; ///< The state's, which `indices` point into.
    uint32_t *indices, *bodies_a, *bodies_b;
    tw_contact_group *groups;
    int group_count;
} tw_solver;

/// The solver's loops, for one instruction set. kernel.h has them.
typedef struct tw_kernel {
    const char *name;
    uint32_t lanes;
    void (*accelerate)(const tw_solver *solver);
    void (*move)(const tw_solver *solver);
    void (*load)(const tw_solver *solver, const tw_contact_group *group);
    void (*push)(const tw_solver *solver, const tw_contact_group *group);
    void (*relax)(const tw_solver *solver, const tw_contact_group *group);
    void (*store)(const tw_solver *solver, const tw_contact_group *group);
} tw_kernel;

/// Each is NULL on a CPU that cannot run it.
const tw_kernel *tw_kernel_scalar(void);
const tw_kernel *tw_kernel_simd128(void);
const tw_kernel *tw_kernel_avx2(void);

/// Makes this thread use `kernel`, so that tests can compare them; or the best again, for NULL.
void tw_kernel_force(const tw_kernel *kernel);
const tw_kernel *tw_kernel_current(void);
