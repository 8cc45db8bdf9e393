// A seeded game that does everything it can to physics, before and after the step and in two
// worlds, with the wildest numbers.
#include "sim/physics/lab.h"
#include "sim/physics/state.h"
#include "sim/physics/tiles/tiles.h"

enum {
    MISCHIEF_STEPS = 300
};

static int seed;

static tw_random *dice(void) {
    return tw_stream(tw_format("mischief %d", seed));
}

static int roll(int sides) {
    return tw_random_int(dice(), 0, sides - 1);
}

static float wild(void) {
    static const float values[] = {NAN,   INFINITY, 3e38f,  1e19f, 9e8f, 9e7f, 1e4f,
                                   1e-3f, 1e-20f,   1e-42f, 0,     0.5f, 3,    30};
    float value = values[roll(TW_COUNT(values))];
    return roll(4) == 0 ? -value : value;
}

static tw_vec2 anywhere(void) {
    return tw_random_in_rect(dice(), tw_xywh(1, 1, 10, 4));
}

static tw_shape any_shape(void) {
    switch (roll(6)) {
    case 0: return tw_circle(0.4f);
    case 1: return tw_capsule(0.1f, 2);
    case 2: return tw_segment(tw_xy(-1, 0), tw_xy(1, 0));
    case 3: return TW_LOOP({-1, 0}, {0, -1}, {1, 0});
    default: return tw_box(1, 0.8f);
    }
}

static tw_entity pick(tw_selection all) {
    return all.count > 0 ? all.entities[roll(all.count)] : (tw_entity){0};
}

static tw_entity anything(tw_world *world) {
    return pick(TW_SELECT(world, TW_WITH(tw_collider), TW_WITHOUT(tw_tile_patch), TW_UNFLAGGED));
}

// ---- Numbers -----------------------------------------------------------------------------------

#define SPOIL(...) spoil((float *const[]){__VA_ARGS__}, TW_COUNT(((float *const[]){__VA_ARGS__})))
static void spoil(float *const *fields, int count) {
    float *field = fields[roll(count)];
    *field = wild();
}

static void spoil_entity(tw_world *world, tw_entity entity) {
    tw_transform *at = tw_get(world, entity, tw_transform);
    tw_body *body = tw_get(world, entity, tw_body);
    tw_collider *collider = tw_get(world, entity, tw_collider);
    tw_mover *mover = tw_get(world, entity, tw_mover);
    if (mover && roll(2))
        SPOIL(&mover->velocity.x, &mover->gravity_scale, &mover->max_fall_speed, &mover->max_slope,
              &mover->step_height, &mover->snap_distance, &mover->push_force);
    else if (body && roll(2))
        SPOIL(&body->velocity.x, &body->spin, &body->force.y, &body->torque, &body->mass,
              &body->gravity_scale, &body->damping, &body->spin_damping);
    else if (collider && roll(3))
        SPOIL(&collider->density, &collider->friction, &collider->restitution,
              &collider->shape.radius, &collider->shape.points[0].x);
    else
        SPOIL(&at->position.x, &at->angle, &at->scale.y);
}

static void join(tw_world *world, tw_entity a, tw_entity b) {
    tw_joint joint = TW_MAKE(tw_joint, .a = a, .b = b, .length = 1);
    joint.kind = (tw_joint_kind)roll(6);
    joint.spring.hertz = (float)roll(2) * 4;
    joint.limit.high = (float)roll(2);
    joint.motor = (tw_joint_motor){2, (float)roll(2) * 100};
    if (roll(2))
        SPOIL(&joint.anchor_a.x, &joint.anchor_b.y, &joint.axis.x, &joint.angle, &joint.length,
              &joint.spring.hertz, &joint.spring.damping, &joint.limit.low, &joint.limit.high,
              &joint.motor.speed, &joint.motor.max_force, &joint.break_force);
    tw_spawn(world, TW_FROM(tw_joint, &joint));
}

// ---- Deeds -------------------------------------------------------------------------------------

static void ask(const tw_world *world, tw_entity entity) {
    tw_vec2 from = anywhere();
    tw_vec2 to = tw_xy(wild(), 9);
    tw_cast_ray_all(world, from, to);
    tw_cast_shape(world, tw_box(1, 1), from, to, .ignore = entity);
    tw_in_shape(world, tw_circle(wild()), from);
    tw_contacts_of(world, entity);
}

static void meddle_in(tw_world *world, tw_world *elsewhere) {
    tw_entity one = anything(world);
    tw_entity two = anything(world);
    if (tw_is_none(one) || tw_is_flagged(world, one))
        return;
    tw_collider *collider = tw_get(world, one, tw_collider);
    tw_body *body = tw_has(world, one, tw_body) ? tw_get(world, one, tw_body) : &(tw_body){0};
    switch (roll(20)) {
    case 0:
    case 1: tw_remove(world, one); break;
    case 2: tw_clone(world, one); break;
    case 3: tw_move_to_world(world, one, elsewhere); break;
    case 4: tw_add(world, one, TW(tw_parent, two)); break;
    case 5: tw_drop(world, one, tw_parent); break;
    case 6: tw_drop(world, one, tw_body); break;
    case 7: tw_add(world, one, TW(tw_mover, .velocity = {3, 0})); break;
    case 8: body->disabled = !body->disabled; break;
    case 9: body->kind = (tw_body_kind)roll(3); break;
    case 10: collider->is_sensor = !collider->is_sensor; break;
    case 11: collider->layers ^= 1; break;
    case 12: body->is_bullet = !body->is_bullet; break;
    case 13: tw_physics_refresh(world); break;
    case 14: ask(world, one); break;
    case 15:
    case 16: join(world, tw_body_of(world, one), tw_body_of(world, two)); break;
    default: spoil_entity(world, one);
    }
}

static void build_a_pit(tw_world *world) {
    tw_tile_grid grid =
        TW_TILE_ROWS(1, "#          #", "#          #", "#          #", "#   --     #",
                     "#          #", "#`     _  /#", "############", "############");
    ground = tw_spawn(world, AT(0, 0), TW_FROM(tw_tile_grid, &grid));
}

static void make_mischief(tw_world *world) {
    if (tw_time()->step > MISCHIEF_STEPS) {
        TW_EACH(world, (tw_entity, entity), TW_WITH(tw_transform))
            tw_remove(world, entity);
        return;
    }
    if (tw_count(world, tw_collider) < 30) {
        tw_vec2 point = anywhere();
        add_body(world, point.x, point.y, any_shape());
    } else {
        tw_remove(world, anything(world));
    }
    if (roll(10) == 0) {
        int x = roll(12);
        tw_set_tile(tw_get(world, ground, tw_tile_grid), x, 6, (tw_tile)roll(TW_TILE_HALF));
    }
    assert_valid(world);
    meddle_in(world, tw_game_world());
    if (roll(8) == 0)
        meddle_in(tw_game_world(), world);
    assert_valid(world);
    assert_valid(tw_game_world());
}

// ---- What must hold ----------------------------------------------------------------------------

/// What was refused may hold a NaN, but none may come of it.
static void check_and_make_more(tw_world *world) {
    tw_sim sim;
    assert_true(tw_sim_find(world, &sim));
    for (int i = 1; i < tw_body_record_list_count(sim.state->bodies); i++) {
        const tw_body *body = &sim.body_copies[i].body;
        tw_pose pose = sim.bodies[i].pose;
        if (sim.bodies[i].is_active && !isfinite(pose.position.x + pose.position.y + pose.turn.x +
                                                 body->velocity.x + body->velocity.y + body->spin))
            fail_msg("seed %d, step %d: body %d is not finite", seed, (int)tw_time()->step, i);
    }
    make_mischief(world);
}

static void no_mischief_spreads_a_nan_or_loses_an_end(void **state) {
    for (seed = 0; seed < 6; seed++) {
        lab.react = check_and_make_more;
        start(build_a_pit, make_mischief);
        // The sync test takes most of the time.
        if (seed == 0)
            steps(MISCHIEF_STEPS + 3);
        else
            run_steps(lab.game, MISCHIEF_STEPS + 3);
        assert_all_has_ended(100);
    }
}

// ---- Numbers at the edge -----------------------------------------------------------------------

static void spawn_a_hair(tw_world *world) {
    it = add_body(world, 0, 0, tw_segment(tw_xy(-1, 0), tw_xy(1, 0)));
    tw_get(world, it, tw_collider)->shape.radius = 1e-42f;
}

static void a_line_of_next_to_no_width_falls(void **state) {
    start(spawn_a_hair, NULL);
    steps(60);
    assert_near(place_of(it).y, 5, 0.1);
}

static void spawn_absurd_sliders(tw_world *world) {
    it = add_body(world, 0, 0, tw_box(1, 1));
    tw_spawn(world, TW(tw_joint, .kind = TW_JOINT_PRISMATIC, .b = it, .axis = {1e-42f, 0}));
    tw_spawn(world, TW(tw_joint, .kind = TW_JOINT_PRISMATIC, .b = it, .anchor_a = {0, 9e7f}));
}

static void a_joint_that_would_overflow_is_refused(void **state) {
    start(spawn_absurd_sliders, NULL);
    steps(60);
    assert_near(place_of(it).y, 5, 0.1);
    assert_contains(lab.log.text, "its axis has no length");
    assert_contains(lab.log.text, "it spans over 100 km");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        noisy_lab_test(no_mischief_spreads_a_nan_or_loses_an_end),
        noisy_lab_test(a_line_of_next_to_no_width_falls),
        noisy_lab_test(a_joint_that_would_overflow_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
