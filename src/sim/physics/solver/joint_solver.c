// Solves joints by sequential impulses. Each kind of joint is a few rows that are locked, and one
// that is free but for its spring, motor and limits.
#include "sim/physics/solver/joint_solver.h"
#include "sim/physics/geometry/geometry.h"
#include <assert.h>
#include <float.h>

/// The uses of `tw_joint.impulses_`.
enum {
    LOCK_0,
    LOCK_1,
    TURN,
    SPRING,
    MOTOR,
    LOW,
    HIGH,
};

static bool is_turn_held(const tw_joint *joint) {
    return joint->kind == TW_JOINT_POINTER ||
           (joint->kind == TW_JOINT_WELD && joint->spring.hertz == 0);
}

static int lock_count(const tw_joint *joint) {
    if (joint->kind == TW_JOINT_DISTANCE)
        return joint->spring.hertz == 0 && !tw_joint_has_limit(joint) &&
               joint->motor.max_force == 0;
    if (joint->kind == TW_JOINT_POINTER)
        return joint->spring.hertz > 0 ? 2 : 0;
    return joint->kind == TW_JOINT_WHEEL ? 1 : 2;
}

void tw_joint_clear_impulses(tw_joint *joint, bool everything) {
    bool is_free = joint->kind != TW_JOINT_POINTER;
    const bool is_used[] = {
        [LOCK_0] = lock_count(joint) > 0,
        [LOCK_1] = lock_count(joint) > 1,
        [TURN] = is_turn_held(joint),
        [SPRING] = is_free && joint->spring.hertz > 0,
        [MOTOR] = is_free && joint->motor.max_force > 0,
        [LOW] = is_free && tw_joint_has_limit(joint),
        [HIGH] = is_free && tw_joint_has_limit(joint),
    };
    for (int i = 0; i < TW_COUNT(is_used); i++)
        if (everything || !is_used[i])
            joint->impulses_[i] = 0;
}

// ---- Rows --------------------------------------------------------------------------------------

static tw_joint_row row_along(tw_vec2 direction, tw_vec2 arm_a, tw_vec2 arm_b, tw_vec2 gap) {
    return (tw_joint_row){direction, tw_cross(arm_a, direction), tw_cross(arm_b, direction),
                          tw_dot(gap, direction)};
}

static float rate_of(const tw_solver *solver, const tw_joint_job *job, const tw_joint_row *row) {
    tw_body_vec a = solver->velocities[job->a.body];
    tw_body_vec b = solver->velocities[job->b.body];
    return tw_dot(row->direction, tw_xy(b.x - a.x, b.y - a.y)) +
           (row->arm_b * b.angle - row->arm_a * a.angle);
}

/// How much a unit of impulse along one row changes the rate of the other: J1 M^-1 J2^T.
static float coupling(const tw_solver *solver, const tw_joint_job *job, const tw_joint_row *one,
                      const tw_joint_row *other) {
    tw_body_vec a = solver->inverse_masses[job->a.body];
    tw_body_vec b = solver->inverse_masses[job->b.body];
    return (a.x + b.x) * tw_dot(one->direction, other->direction) +
           a.angle * one->arm_a * other->arm_a + b.angle * one->arm_b * other->arm_b;
}

static void add_row(tw_joint_row *sum, const tw_joint_row *row, float impulse) {
    sum->direction = tw_vec2_add_scaled(sum->direction, row->direction, impulse);
    sum->arm_a += row->arm_a * impulse;
    sum->arm_b += row->arm_b * impulse;
}

/// The impulses along both locks that change their rates by `rates`, by Cramer's rule on K = J M^-1
/// J^T. False if K is singular.
static bool solve_lock_system(const tw_solver *solver, const tw_joint_job *job, tw_vec2 rates,
                              tw_vec2 *impulses) {
    const tw_joint_row *rows = job->locks;
    float k00 = coupling(solver, job, &rows[0], &rows[0]);
    float k01 = coupling(solver, job, &rows[0], &rows[1]);
    float k11 = coupling(solver, job, &rows[1], &rows[1]);
    k11 = k11 > 0 ? k11 : 1; // An angle between bodies that cannot turn.
    float determinant = k00 * k11 - k01 * k01;
    if (!(determinant > 0))
        return false;
    *impulses = tw_xy((k11 * rates.x - k01 * rates.y) / determinant,
                      (k00 * rates.y - k01 * rates.x) / determinant);
    return true;
}

/// The free row f plus as much of each lock as leaves the locks undisturbed by an impulse along it:
/// f + J^T s, where K s = -J M^-1 f^T. Without that, a limit would meet only a body's inertia about
/// its own centre, and a weight on a long arm would swing far past it.
static tw_joint_row projected_row(const tw_solver *solver, const tw_joint_job *job) {
    tw_joint_row projected = job->free;
    const tw_joint_row *locks = job->locks;
    tw_vec2 shares;
    if (!tw_joint_has_limit(job->joint) || lock_count(job->joint) < 2 ||
        job->joint->kind == TW_JOINT_POINTER ||
        !solve_lock_system(solver, job,
                           tw_xy(-coupling(solver, job, &projected, &locks[0]),
                                 -coupling(solver, job, &projected, &locks[1])),
                           &shares))
        return projected;
    add_row(&projected, &locks[0], shares.x);
    add_row(&projected, &locks[1], shares.y);
    projected.value += shares.x * locks[0].value + shares.y * locks[1].value;
    return projected;
}

void tw_joint_measure(const tw_solver *solver, tw_joint_job *job) {
    assert(job->a.body < solver->body_count && job->b.body < solver->body_count);
    const tw_joint *joint = job->joint;
    tw_body_vec move_a = solver->moves[job->a.body];
    tw_body_vec move_b = solver->moves[job->b.body];
    tw_vec2 rotation_a = tw_direction(job->a.angle + move_a.angle);
    tw_vec2 arm_a = tw_turned(rotation_a, job->a.anchor);
    tw_vec2 arm_b = tw_turned(tw_direction(job->b.angle + move_b.angle), job->b.anchor);
    // The small terms are summed first, for their precision far from the origin.
    tw_vec2 gap = tw_vec2_add(tw_vec2_sub(arm_b, arm_a), tw_vec2_sub(job->b.center, job->a.center));
    gap = tw_vec2_add(gap, tw_xy(move_b.x - move_a.x, move_b.y - move_a.y));

    job->turn = (tw_joint_row){{0, 0}, 1, 1, job->angle + (move_b.angle - move_a.angle)};
    job->arm_b = arm_b;
    if (joint->kind == TW_JOINT_PRISMATIC || joint->kind == TW_JOINT_WHEEL) {
        // The axis turns with a, which therefore acts at b's anchor.
        tw_vec2 axis = tw_turned(rotation_a, tw_normalize(joint->axis));
        arm_a = tw_vec2_add(arm_a, gap);
        job->free = row_along(axis, arm_a, arm_b, gap);
        job->locks[0] = row_along(tw_xy(-axis.y, axis.x), arm_a, arm_b, gap);
        job->locks[1] = job->turn;
    } else if (joint->kind == TW_JOINT_DISTANCE) {
        job->free = row_along(tw_normalize(gap), arm_a, arm_b, gap);
        job->locks[0] = job->free;
        job->locks[0].value -= joint->length;
    } else {
        job->free = job->turn;
        job->locks[0] = row_along(tw_xy(1, 0), arm_a, arm_b, gap);
        job->locks[1] = row_along(tw_xy(0, 1), arm_a, arm_b, gap);
    }
    job->projected = projected_row(solver, job);
}

static const tw_joint_row *motor_row(const tw_joint_job *job) {
    return job->joint->kind == TW_JOINT_WHEEL ? &job->turn : &job->projected;
}

static void push_body(const tw_solver *solver, uint32_t body, tw_vec2 direction, float arm,
                      float impulse) {
    tw_body_vec inverse = solver->inverse_masses[body];
    if (inverse.x == 0)
        return;
    solver->velocities[body].x += inverse.x * direction.x * impulse;
    solver->velocities[body].y += inverse.x * direction.y * impulse;
    solver->velocities[body].angle += inverse.angle * arm * impulse;
}

static void apply(const tw_solver *solver, tw_joint_job *job, const tw_joint_row *row,
                  float impulse) {
    push_body(solver, job->a.body, row->direction, row->arm_a, -impulse);
    push_body(solver, job->b.body, row->direction, row->arm_b, impulse);
    add_row(&job->applied, row, impulse);
}

// A force F on an arm r turns a body back as a spring of stiffness |F| |r| would. The substeps
// cannot follow that once the inertia is below it times h^2, and a heavy weight on a light chain
// then shakes it apart. So such a body is given that much inertia (after Andrews, Teichmann and
// Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
void tw_joint_add_inertia(const tw_solver *solver, const tw_joint_job *job) {
    const tw_joint_end *ends[2] = {&job->a, &job->b};
    float force = tw_length(job->joint->force);
    for (int side = 0; side < 2; side++) {
        tw_body_vec *inverse = &solver->inverse_masses[ends[side]->body];
        if (inverse->angle == 0)
            continue;
        float *needed = &inverse->spare; // Summed over the body's joints.
        *needed += force * tw_length(ends[side]->anchor) * solver->substep * solver->substep;
        if (*needed * inverse->angle > 1)
            inverse->angle = 1 / *needed;
    }
}

// The solver has already repeated what the joint applied in the last substep. Its rows have turned
// since, so this makes up the difference.
void tw_joint_warm_start(const tw_solver *solver, tw_joint_job *job) {
    const float *impulses = job->joint->impulses_;
    tw_joint_row change = {0};
    add_row(&change, &job->locks[0], impulses[LOCK_0]);
    add_row(&change, &job->locks[1], impulses[LOCK_1]);
    add_row(&change, &job->turn, impulses[TURN]);
    add_row(&change, &job->free, impulses[SPRING]);
    add_row(&change, &job->projected, impulses[LOW] + impulses[HIGH]);
    add_row(&change, motor_row(job), impulses[MOTOR]);
    add_row(&change, &job->applied, -1);
    apply(solver, job, &change, 1);
}

// ---- Solving them ------------------------------------------------------------------------------

/// What one row is solved for.
typedef struct goal {
    float bias;        ///< The row's rate is driven to minus this,
    float scale;       ///< as far as softness allows,
    float least, most; ///< and with a summed impulse in this range.
} goal;

/// How much of its error a lock may act on. One that was torn far apart closes at a bounded speed.
static float bias_share(const tw_solver *solver, const tw_joint_job *job, tw_softness softness) {
    float most = 10 * solver->max_push_speed;
    float wanted = softness.bias_rate * (tw_abs(job->locks[0].value) + tw_abs(job->locks[1].value));
    return wanted > most ? most / wanted : 1;
}

static goal spring_to(float error, tw_softness softness) {
    return (goal){softness.bias_rate * error, softness.mass_scale, -FLT_MAX, FLT_MAX};
}

static void solve_row(const tw_solver *solver, tw_joint_job *job, const tw_joint_row *row, int slot,
                      goal wanted) {
    float inverse_mass = coupling(solver, job, row, row);
    float *sum = &job->joint->impulses_[slot];
    float next =
        inverse_mass > 0 ? *sum - (rate_of(solver, job, row) + wanted.bias) / inverse_mass : 0;
    next = tw_clamp(next * wanted.scale, wanted.least, wanted.most);
    apply(solver, job, row, next - *sum);
    *sum = next;
}

/// Solves both locks as one system, since each disturbs the other.
static void solve_locks(const tw_solver *solver, tw_joint_job *job, tw_softness softness,
                        float most) {
    const tw_joint_row *rows = job->locks;
    tw_vec2 rates = {rate_of(solver, job, &rows[0]) + softness.bias_rate * rows[0].value,
                     rate_of(solver, job, &rows[1]) + softness.bias_rate * rows[1].value};
    tw_vec2 excess;
    if (!solve_lock_system(solver, job, rates, &excess))
        return;
    float *sums = job->joint->impulses_;
    tw_vec2 next = tw_vec2_sub(tw_xy(sums[LOCK_0], sums[LOCK_1]), excess);
    next = tw_vec2_scale(next, softness.mass_scale);
    if (most < FLT_MAX && tw_length(next) > most)
        next = tw_vec2_scale(next, most / tw_length(next));
    apply(solver, job, &rows[0], next.x - sums[LOCK_0]);
    apply(solver, job, &rows[1], next.y - sums[LOCK_1]);
    sums[LOCK_0] = next.x;
    sums[LOCK_1] = next.y;
}

/// `side` is 1 for the low limit and -1 for the high one. Like a contact, it is speculative.
static goal limit_goal(const tw_solver *solver, float error, float side, tw_softness softness) {
    goal wanted = error * side > 0 ? (goal){error / solver->substep, 1, -FLT_MAX, FLT_MAX}
                                   : spring_to(error, softness);
    *(side > 0 ? &wanted.least : &wanted.most) = 0;
    return wanted;
}

static tw_softness spring_of(const tw_solver *solver, const tw_joint *joint) {
    return tw_soften(joint->spring.hertz, joint->spring.damping, solver->substep);
}

static void solve_free_row(const tw_solver *solver, tw_joint_job *job, tw_softness softness) {
    const tw_joint *joint = job->joint;
    if (joint->spring.hertz > 0) {
        float rest = joint->kind == TW_JOINT_DISTANCE ? joint->length : 0;
        solve_row(solver, job, &job->free, SPRING,
                  spring_to(job->free.value - rest, spring_of(solver, joint)));
    }
    goal low = limit_goal(solver, job->projected.value - joint->limit.low, 1, softness);
    goal high = limit_goal(solver, job->projected.value - joint->limit.high, -1, softness);
    if (joint->motor.max_force > 0) {
        // A limit is slightly soft, so a strong motor could press through it. Instead the motor
        // asks for no more speed than the limit allows.
        float speed = tw_joint_has_limit(joint) && motor_row(job) == &job->projected
                          ? tw_min(tw_max(job->motor_speed, -low.bias), -high.bias)
                          : job->motor_speed;
        float most = joint->motor.max_force * solver->substep;
        solve_row(solver, job, motor_row(job), MOTOR, (goal){-speed, 1, -most, most});
    }
    if (tw_joint_has_limit(joint)) {
        solve_row(solver, job, &job->projected, LOW, low);
        solve_row(solver, job, &job->projected, HIGH, high);
    }
}

static void solve_pointer(const tw_solver *solver, tw_joint_job *job) {
    const tw_joint *joint = job->joint;
    // Held off centre, a body would otherwise whirl for good.
    const float spin_damping = 4;
    float drag = spin_damping * solver->substep;
    solve_row(solver, job, &job->turn, TURN, (goal){0, drag / (1 + drag), -FLT_MAX, FLT_MAX});
    if (lock_count(joint) > 0)
        solve_locks(solver, job, spring_of(solver, joint),
                    joint->motor.max_force > 0 ? joint->motor.max_force * solver->substep
                                               : FLT_MAX);
}

// The locks go last, as what is solved last is kept best.
void tw_joint_solve(const tw_solver *solver, tw_joint_job *job, tw_softness softness) {
    const tw_joint *joint = job->joint;
    if (joint->kind == TW_JOINT_POINTER) {
        solve_pointer(solver, job);
        return;
    }
    solve_free_row(solver, job, softness);
    if (is_turn_held(joint))
        solve_row(solver, job, &job->turn, TURN, spring_to(job->turn.value, softness));
    softness.bias_rate *= bias_share(solver, job, softness);
    if (lock_count(joint) == 1)
        solve_row(solver, job, &job->locks[0], LOCK_0, spring_to(job->locks[0].value, softness));
    else if (lock_count(joint) == 2)
        solve_locks(solver, job, softness, FLT_MAX);
}

void tw_joint_report(const tw_solver *solver, const tw_joint_job *job) {
    tw_joint *joint = job->joint;
    joint->position = job->free.value;
    joint->force = tw_vec2_scale(job->applied.direction, 1 / solver->substep);
    joint->torque = job->applied.arm_b / solver->substep - tw_cross(job->arm_b, joint->force);
}
