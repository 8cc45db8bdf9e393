// The solver's loops, written once for any number of lanes. Before it includes this, each
// kernel_*.c defines `lanes`, a vector of `LANES` floats on which + - * / work, and `KERNEL`, which
// goes before a function that uses them. After it, each defines the operations that are only
// declared here.
#pragma once

#include "sim/physics/solver/solver.h"
#include <string.h>

typedef struct lanes4 {
    lanes x, y, z, w;
} lanes4;

/// In each lane, `a > b ? a : b` and its like. They are exact, even for zeros and NaNs.
KERNEL inline lanes greater(lanes a, lanes b);
KERNEL inline lanes lesser(lanes a, lanes b);
KERNEL inline lanes if_positive(lanes x, lanes a, lanes b);

/// Lane i reads or writes the four floats that lie `indices[i] * stride` bytes on from `base`.
KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices);
KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q);

typedef struct point {
    lanes normal_arm_a, normal_arm_b, normal_mass, separation, normal_impulse;
    lanes tangent_arm_a, tangent_arm_b, tangent_mass, tangent_impulse;
    lanes first_separation, total_impulse;
} point;

/// One contact in each lane.
typedef struct batch {
    lanes normal_x, normal_y;
    lanes inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
    lanes friction;
    point points[];
} batch;

_Static_assert(sizeof(batch) == TW_FLOATS_PER_BATCH * sizeof(lanes), "see solver.h");
_Static_assert(sizeof(point) == TW_FLOATS_PER_POINT * sizeof(lanes), "see solver.h");

/// The velocities, or the moves, of both sides of a batch. Each has its angle in z.
typedef struct sides {
    lanes4 a, b;
} sides;

// Lets the compiler make a copy of each loop for each number of points.
#define KERNEL_INLINE KERNEL inline __attribute__((always_inline))

/// `x` in every lane. Taking away 0 is exact, where adding it would turn -0 into 0.
KERNEL_INLINE lanes splat(float x) {
    return x - (lanes){0};
}

KERNEL_INLINE lanes read_lanes(const void *array, size_t index) {
    lanes value;
    memcpy(&value, (const char *)array + index * sizeof value, sizeof value);
    return value;
}

KERNEL_INLINE void write_lanes(void *array, size_t index, lanes value) {
    memcpy((char *)array + index * sizeof value, &value, sizeof value);
}

// ---- Bodies ------------------------------------------------------------------------------------

// A contact's directions and arms stay the same all through a step. So warm starting, which applies
// each one's summed impulse again, adds to a body just what constraints added in the last substep.
// That takes one subtraction here, in place of a pass over the contacts.
KERNEL void accelerate(const tw_solver *solver) {
    const tw_solver s = *solver;
    for (size_t i = 0; i < (size_t)s.body_count * 4 / LANES; i++) {
        lanes velocity = read_lanes(s.velocities, i);
        lanes warm_start = velocity - read_lanes(s.unconstrained, i);
        velocity = velocity * read_lanes(s.retentions, i) + read_lanes(s.gains, i);
        write_lanes(s.unconstrained, i, velocity);
        write_lanes(s.velocities, i, velocity + warm_start);
    }
}

KERNEL void move(const tw_solver *solver) {
    const tw_solver s = *solver;
    for (size_t i = 0; i < (size_t)s.body_count * 4 / LANES; i++)
        write_lanes(s.moves, i,
                    read_lanes(s.moves, i) + read_lanes(s.velocities, i) * splat(s.substep));
}

KERNEL_INLINE sides read_sides(const tw_solver *s, const tw_body_vec *bodies, uint32_t at) {
    return (sides){gather(bodies, sizeof *bodies, s->bodies_a + at),
                   gather(bodies, sizeof *bodies, s->bodies_b + at)};
}

KERNEL_INLINE void write_sides(const tw_solver *s, bool is_a_fixed, uint32_t at, sides v) {
    v.a.w = v.b.w = splat(0);
    if (!is_a_fixed)
        scatter(s->velocities, sizeof(tw_body_vec), s->bodies_a + at, v.a);
    scatter(s->velocities, sizeof(tw_body_vec), s->bodies_b + at, v.b);
}

// ---- One contact point -------------------------------------------------------------------------

KERNEL_INLINE batch *batch_at(const tw_contact_group *group, uint32_t offset, int point_count) {
    size_t size = sizeof(batch) + (size_t)point_count * sizeof(point);
    return (batch *)((char *)group->batches + offset / LANES * size);
}

/// How b's side of a point moves along the normal, relative to a's.
KERNEL_INLINE lanes along_normal(const batch *c, const point *p, const sides *v) {
    return ((v->b.x - v->a.x) * c->normal_x + (v->b.y - v->a.y) * c->normal_y) +
           (v->b.z * p->normal_arm_b - v->a.z * p->normal_arm_a);
}

KERNEL_INLINE lanes along_tangent(const batch *c, const point *p, const sides *v) {
    return ((v->b.y - v->a.y) * c->normal_x - (v->b.x - v->a.x) * c->normal_y) +
           (v->b.z * p->tangent_arm_b - v->a.z * p->tangent_arm_a);
}

KERNEL_INLINE void apply(const batch *c, sides *v, lanes x, lanes y, lanes arm_a, lanes arm_b,
                         lanes impulse) {
    v->a.x -= c->inverse_mass_a * x * impulse;
    v->a.y -= c->inverse_mass_a * y * impulse;
    v->a.z -= c->inverse_inertia_a * arm_a * impulse;
    v->b.x += c->inverse_mass_b * x * impulse;
    v->b.y += c->inverse_mass_b * y * impulse;
    v->b.z += c->inverse_inertia_b * arm_b * impulse;
}

KERNEL_INLINE void apply_normal(const batch *c, const point *p, sides *v, lanes impulse) {
    apply(c, v, c->normal_x, c->normal_y, p->normal_arm_a, p->normal_arm_b, impulse);
}

KERNEL_INLINE void apply_tangent(const batch *c, const point *p, sides *v, lanes impulse) {
    apply(c, v, -c->normal_y, c->normal_x, p->tangent_arm_a, p->tangent_arm_b, impulse);
}

/// Contacts only push, so it is the sum that is clamped.
KERNEL_INLINE void set_normal_impulse(const batch *c, point *p, sides *v, lanes wanted) {
    lanes sum = greater(wanted, splat(0));
    apply_normal(c, p, v, sum - p->normal_impulse);
    p->normal_impulse = sum;
}

/// Coulomb friction: the summed tangent impulse is at most `friction` times the normal one.
KERNEL_INLINE void solve_friction(const batch *c, point *p, sides *v) {
    lanes most = c->friction * p->normal_impulse;
    lanes sum = p->tangent_impulse - p->tangent_mass * along_tangent(c, p, v);
    sum = greater(lesser(sum, most), -most);
    apply_tangent(c, p, v, sum - p->tangent_impulse);
    p->tangent_impulse = sum;
}

/// The effective mass along a direction d: 1 / (1/ma + 1/mb + (ra x d)^2 / Ia + (rb x d)^2 / Ib).
KERNEL_INLINE lanes mass_along(const batch *c, lanes arm_a, lanes arm_b) {
    lanes inverse = c->inverse_mass_a + c->inverse_mass_b + c->inverse_inertia_a * arm_a * arm_a +
                    c->inverse_inertia_b * arm_b * arm_b;
    return if_positive(inverse, splat(1) / inverse, splat(0));
}

// ---- The passes --------------------------------------------------------------------------------

KERNEL_INLINE void load_point(const batch *c, point *p, const tw_contact_point *first,
                              const uint32_t *indices) {
    lanes4 arms = gather(&first->normal_arm_a, sizeof(tw_constraint), indices);
    lanes4 state = gather(&first->separation, sizeof(tw_constraint), indices);
    p->normal_arm_a = arms.x;
    p->normal_arm_b = arms.y;
    p->tangent_arm_a = arms.z;
    p->tangent_arm_b = arms.w;
    p->normal_mass = mass_along(c, arms.x, arms.y);
    p->tangent_mass = mass_along(c, arms.z, arms.w);
    p->separation = p->first_separation = state.x;
    p->normal_impulse = state.y;
    p->tangent_impulse = state.z;
    p->total_impulse = splat(0);
}

/// Fills the batches, and warm starts the first substep.
KERNEL_INLINE void load_points(tw_solver s, tw_contact_group group, int point_count) {
    for (uint32_t offset = 0; offset < group.count; offset += LANES) {
        uint32_t at = group.first + offset;
        batch *c = batch_at(&group, offset, point_count);
        lanes4 head = gather(s.constraints, sizeof(tw_constraint), s.indices + at);
        sides inverse = read_sides(&s, s.inverse_masses, at);
        *c = (batch){head.x, head.y, inverse.a.x, inverse.a.z, inverse.b.x, inverse.b.z, head.z};
        sides v = read_sides(&s, s.velocities, at);
        for (int i = 0; i < point_count; i++) {
            point *p = &c->points[i];
            load_point(c, p, &s.constraints->points[i], s.indices + at);
            apply_normal(c, p, &v, p->normal_impulse);
            apply_tangent(c, p, &v, p->tangent_impulse);
        }
        write_sides(&s, group.is_a_fixed, at, v);
    }
}

/// Pushes overlaps apart softly. A gap may close in this substep, but no more: that is what makes a
/// contact speculative.
KERNEL_INLINE void push_points(tw_solver s, tw_contact_group group, int point_count) {
    const lanes per_substep = splat(1 / s.substep);
    for (uint32_t offset = 0; offset < group.count; offset += LANES) {
        batch *c = batch_at(&group, offset, point_count);
        sides v = read_sides(&s, s.velocities, group.first + offset);
        for (int i = 0; i < point_count; i++) {
            point *p = &c->points[i];
            lanes gap = p->separation;
            lanes soft = greater(gap * splat(group.softness.bias_rate), splat(-s.max_push_speed));
            lanes bias = if_positive(gap, gap * per_substep, soft);
            // Softness scales the whole of the rigid answer.
            lanes scale = if_positive(gap, splat(1), splat(group.softness.mass_scale));
            lanes rigid = p->normal_impulse - p->normal_mass * (along_normal(c, p, &v) + bias);
            set_normal_impulse(c, p, &v, rigid * scale);
        }
        write_sides(&s, group.is_a_fixed, group.first + offset, v);
    }
}

/// After the bodies have moved: measures the gaps, takes back the push, and applies friction.
KERNEL_INLINE void relax_points(tw_solver s, tw_contact_group group, int point_count) {
    const lanes per_substep = splat(1 / s.substep);
    for (uint32_t offset = 0; offset < group.count; offset += LANES) {
        batch *c = batch_at(&group, offset, point_count);
        sides moves = read_sides(&s, s.moves, group.first + offset);
        for (int i = 0; i < point_count; i++) {
            point *p = &c->points[i];
            p->separation = p->first_separation + along_normal(c, p, &moves);
        }
        sides v = read_sides(&s, s.velocities, group.first + offset);
        for (int i = 0; i < point_count; i++) {
            point *p = &c->points[i];
            lanes bias = greater(p->separation * per_substep, splat(0));
            lanes speed = along_normal(c, p, &v) + bias;
            set_normal_impulse(c, p, &v, p->normal_impulse - p->normal_mass * speed);
            p->total_impulse += p->normal_impulse;
        }
        for (int i = 0; i < point_count; i++)
            solve_friction(c, &c->points[i], &v);
        write_sides(&s, group.is_a_fixed, group.first + offset, v);
    }
}

KERNEL void load(const tw_solver *solver, const tw_contact_group *group) {
    if (group->has_two_points)
        load_points(*solver, *group, 2);
    else
        load_points(*solver, *group, 1);
}

KERNEL void push(const tw_solver *solver, const tw_contact_group *group) {
    if (group->has_two_points)
        push_points(*solver, *group, 2);
    else
        push_points(*solver, *group, 1);
}

KERNEL void relax(const tw_solver *solver, const tw_contact_group *group) {
    if (group->has_two_points)
        relax_points(*solver, *group, 2);
    else
        relax_points(*solver, *group, 1);
}

KERNEL void store(const tw_solver *solver, const tw_contact_group *group) {
    int point_count = group->has_two_points ? 2 : 1;
    for (uint32_t offset = 0; offset < group->count; offset += LANES) {
        const batch *c = batch_at(group, offset, point_count);
        for (int i = 0; i < point_count; i++) {
            const point *p = &c->points[i];
            scatter(
                &solver->constraints->points[i].separation, sizeof(tw_constraint),
                solver->indices + group->first + offset,
                (lanes4){p->separation, p->normal_impulse, p->tangent_impulse, p->total_impulse});
        }
    }
}

#define KERNEL_NAMED(name) \
    { name, LANES, accelerate, move, load, push, relax, store }
