// Impulses at one point of a contact, for the impacts that are worked out apart from the kernels.
#pragma once

#include "sim/physics/solver/stages.h"

/// A direction through a point of a contact, from its first body toward its second.
typedef struct tw_axis {
    uint32_t places[2]; ///< Of the bodies, in the solver.
    tw_vec2 direction;
    float arms[2];
} tw_axis;

static inline tw_axis tw_normal_axis(const tw_sim *sim, uint32_t pair, int point) {
    const uint32_t *bodies = sim->pairs[pair].bodies;
    const tw_contact_point *at = &sim->constraints[pair].points[point];
    return (tw_axis){{sim->marks[bodies[0]].in_solver, sim->marks[bodies[1]].in_solver},
                     sim->constraints[pair].normal,
                     {at->normal_arm_a, at->normal_arm_b}};
}

/// The speed of the second body along the axis, relative to the first.
static inline float tw_speed_along(const tw_solver *solver, tw_axis axis) {
    float speed = 0;
    for (int side = 0; side < 2; side++) {
        tw_body_vec v = solver->velocities[axis.places[side]];
        speed =
            (v.x * axis.direction.x + v.y * axis.direction.y + v.angle * axis.arms[side]) - speed;
    }
    return speed;
}

/// The impulse that would bring `tw_speed_along` to `speed`, or 0 if neither body can move.
static inline float tw_impulse_for(const tw_solver *solver, tw_axis axis, float speed) {
    float inverse_mass = 0;
    for (int side = 0; side < 2; side++) {
        tw_body_vec inverse = solver->inverse_masses[axis.places[side]];
        inverse_mass += inverse.x + inverse.angle * axis.arms[side] * axis.arms[side];
    }
    return inverse_mass > 0 ? (speed - tw_speed_along(solver, axis)) / inverse_mass : 0;
}

static inline void tw_push_along(const tw_solver *solver, tw_axis axis, float impulse) {
    for (int side = 0; side < 2; side++) {
        tw_body_vec *v = &solver->velocities[axis.places[side]];
        tw_body_vec inverse = solver->inverse_masses[axis.places[side]];
        float push = side == 0 ? -impulse : impulse;
        v->x += inverse.x * axis.direction.x * push;
        v->y += inverse.x * axis.direction.y * push;
        v->angle += inverse.angle * axis.arms[side] * push;
    }
}
