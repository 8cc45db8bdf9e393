// Taking joints into the solver and out again. A body's angle wraps at half a turn, but a hinge's
// limit and spring must not, so such a hinge counts its turns in its `position`.
#include "sim/physics/solver/stages.h"
#include <math.h>

/// The records in slot 0 are zeros, which is just right for the world itself.
static tw_joint_end end_at(const tw_sim *sim, uint32_t body, tw_vec2 anchor) {
    const tw_body_record *record = &sim->bodies[body];
    return (tw_joint_end){sim->marks[body].in_solver, record->center, record->angle,
                          tw_vec2_sub(anchor, record->local_center)};
}

/// Whether the joint's free row is the angle between its bodies.
static bool is_hinge(const tw_joint *joint) {
    return joint->kind == TW_JOINT_REVOLUTE || joint->kind == TW_JOINT_WELD;
}

static bool counts_turns(const tw_joint *joint) {
    return is_hinge(joint) && (tw_joint_has_limit(joint) || joint->spring.hertz > 0);
}

/// The joint's angle within half a turn of 0, as the bodies' own angles are.
static float wrapped_angle(const tw_sim *sim, const tw_joint *joint, const uint32_t bodies[2]) {
    return tw_wrap_angle(sim->bodies[bodies[1]].angle - sim->bodies[bodies[0]].angle -
                         joint->angle);
}

/// `angle` plus the whole turns that bring it nearest to `target`.
static float turned_toward(float angle, float target) {
    return angle + TW_TAU * tw_round((target - angle) / TW_TAU);
}

/// A hinge goes on from the turns that it has counted. With no count, or after the game has set it
/// to another angle, it takes the turn that is within its limits, if there is one.
static float starting_angle(const tw_joint *joint, float wrapped) {
    const float small = 0.1f;
    if (!counts_turns(joint))
        return wrapped;
    if (joint->counts_turns_ && isfinite(joint->position)) {
        float counted = turned_toward(wrapped, joint->position);
        if (tw_abs(counted - joint->position) < TW_PI / 2 || tw_abs(joint->position) > TW_PI)
            return counted;
    }
    // One that was joined at rest is at 0, even if its limits are elsewhere.
    if (!tw_joint_has_limit(joint) || tw_abs(wrapped) < small)
        return wrapped;
    float low = joint->limit.low - small, high = joint->limit.high + small;
    float within = wrapped < low    ? turned_toward(wrapped, low + TW_PI)
                   : wrapped > high ? turned_toward(wrapped, high - TW_PI)
                                    : wrapped;
    return within >= low && within <= high ? within : wrapped;
}

/// A motor that outran the turn that a step allows its bodies would tear its joint.
static float motor_speed(const tw_sim *sim, const tw_joint *joint, const uint32_t bodies[2]) {
    if (!is_hinge(joint) || !tw_joint_has_limit(joint) ||
        (!tw_is_turn_bounded(sim, bodies[0]) && !tw_is_turn_bounded(sim, bodies[1])))
        return joint->motor.speed;
    return tw_clamp(joint->motor.speed, -TW_MAX_TURN / sim->delta, TW_MAX_TURN / sim->delta);
}

void tw_load_joints(const tw_sim *sim, const tw_joint_jobs *joints) {
    for (uint32_t i = 0; i < joints->count; i++) {
        tw_joint *joint = joints->items[i].joint;
        const uint32_t *bodies = joints->bodies[i];
        assert(tw_is_awake(sim, bodies[0]) || tw_is_awake(sim, bodies[1]));
        joints->items[i] =
            (tw_joint_job){.joint = joint,
                           .a = end_at(sim, bodies[0], joint->anchor_a),
                           .b = end_at(sim, bodies[1], joint->anchor_b),
                           .angle = starting_angle(joint, wrapped_angle(sim, joint, bodies)),
                           .motor_speed = motor_speed(sim, joint, bodies)};
    }
}

void tw_count_turns(const tw_sim *sim, const tw_solver *solver, const tw_joint_jobs *joints) {
    for (uint32_t i = 0; i < joints->count; i++) {
        const tw_joint_job *job = &joints->items[i];
        const uint32_t *bodies = joints->bodies[i];
        job->joint->counts_turns_ = counts_turns(job->joint);
        if (!is_hinge(job->joint))
            continue;
        // The solver's turns say how many whole ones there were, and the bodies say the rest.
        float turn = tw_allowed_turn(sim, bodies[1], solver->moves[job->b.body].angle) -
                     tw_allowed_turn(sim, bodies[0], solver->moves[job->a.body].angle);
        float wrapped = wrapped_angle(sim, job->joint, bodies);
        job->joint->position =
            job->joint->counts_turns_ ? turned_toward(wrapped, job->angle + turn) : wrapped;
    }
}
