// Velocity, thrust and steering.
#include "rig.h"

#include <math.h>

static const tw_value *given;

static void spawn_given(tw_world *world) {
    other = tw_spawn(world, TW(tw_transform, .position = {100, 0}), TW(tw_obstacle, .radius = 20));
    it = tw_spawn_given(world, given, TW(tw_transform), TW(tw_velocity));
}

#define start_with(...) (given = TW_VALUES(__VA_ARGS__), start(spawn_given, NULL))

static void velocity_has_damping_a_top_speed_and_a_heading(void **state) {
    start_with(TW(tw_velocity, .linear = {100, 0}, .damping = 2));
    steps(30);
    assert_near(the(tw_velocity)->linear.x, 36.788, 0.01);
    start_with(TW(tw_velocity, .linear = {300, 400}, .max_speed = 50, .face_speed = 0.5f));
    steps(60);
    assert_vec2_near(position_of(it), 30, 40, 0.001);
    assert_near(the(tw_transform)->angle, 0.5, 0.001);
    steps(60);
    assert_near(the(tw_transform)->angle, 0.9273, 0.001);
}

static void a_spin_stays_within_one_turn(void **state) {
    start_with(TW(tw_spin, .speed = TW_TAU));
    steps(615);
    assert_near(the(tw_transform)->angle, TW_PI / 2, 0.001);
}

static void an_edge_gives_back_part_of_the_speed(void **state) {
    start_with(TW(tw_velocity, .linear = {60, 6}),
               TW(tw_keep_inside, .area = {0, 0, 9.5f, 99}, .bounce = 0.5f));
    steps(10);
    assert_vec2_near(position_of(it), 9.5, 1, 0.001);
    assert_vec2_near(the(tw_velocity)->linear, -30, 6, 0);
}

static void thrust_comes_from_keys_a_stick_or_tilt(void **state) {
    const struct {
        tw_thrust_source source;
        tw_input_event event;
        tw_vec2 velocity;
    } cases[] = {
        {TW_BY_MOVEMENT, {.kind = TW_INPUT_CONTROL, .control = TW_KEY_A, .value = 1}, {-60, 0}},
        {TW_BY_LEFT_STICK, {.kind = TW_INPUT_CONTROL, .control = TW_KEY_A, .value = 1}, {0, 0}},
        {TW_BY_LEFT_STICK, {.kind = TW_INPUT_LEFT_STICK, .xy = {1, 0}}, {60, 0}},
        {TW_BY_RIGHT_STICK, {.kind = TW_INPUT_RIGHT_STICK, .xy = {0, 1}}, {0, 60}},
        // The right side is down by 30 degrees, and then the far side by 14.5.
        {TW_BY_TILT, {.kind = TW_INPUT_ACCELERATION, .xy = {-4.903f, 8.49f}}, {60, 0}},
        {TW_BY_TILT, {.kind = TW_INPUT_ACCELERATION, .xy = {0, 9.5f}, .z = 2.452f}, {0, -30}},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        start_with(TW(tw_thrust, .source = cases[i].source, .acceleration = 120));
        tw_game_post(scene.game, &cases[i].event);
        steps(30);
        assert_vec2_near(the(tw_velocity)->linear, cases[i].velocity.x, cases[i].velocity.y, 0.1);
    }
}

static void a_rocket_turns_and_then_pushes_forward(void **state) {
    start_with(TW(tw_thrust, .acceleration = 60, .turn_speed = TW_PI));
    set_control(TW_KEY_RIGHT, 1);
    steps(30);
    set_control(TW_KEY_RIGHT, 0);
    set_control(TW_KEY_UP, 1);
    steps(60);
    assert_vec2_near(the(tw_velocity)->linear, 0, 60, 0.01);
}

static void seeking_reaches_full_speed_at_its_acceleration(void **state) {
    start_with(TW(tw_steering, .speed = 50, .acceleration = 100), TW(tw_seek, .point = {0, 999}));
    steps(15);
    assert_vec2_near(the(tw_velocity)->linear, 0, 25, 0.01);
    steps(60);
    assert_vec2_near(the(tw_velocity)->linear, 0, 50, 0.01);
}

static void chase_a_ghost(tw_world *world) {
    tw_remove(world, other);
    tw_add(world, it, TW(tw_steering, .acceleration = 60), TW(tw_seek, .target = other));
}

static void a_target_that_is_gone_is_not_sought(void **state) {
    start_with(TW(tw_velocity));
    step(chase_a_ghost);
    steps(60);
    assert_vec2_near(the(tw_velocity)->linear, 1, 0, 0.001);
}

static void fleeing_heeds_only_what_is_near(void **state) {
    start_with(TW(tw_steering), TW(tw_flee, .point = {65, 0}, .radius = 64));
    steps(30);
    assert_vec2_near(position_of(it), 0, 0, 0);
    start_with(TW(tw_steering), TW(tw_flee, .point = {10, 0}, .radius = 64));
    steps(30);
    assert_vec2_near(the(tw_velocity)->linear, -60, 0, 0.01);
}

static void arriving_stops_without_overshoot_even_with_weak_brakes(void **state) {
    start_with(TW(tw_steering, .speed = 200, .acceleration = 100),
               TW(tw_arrive, .point = {300, 0}));
    for (int i = 0; i < 400; i++) {
        steps(1);
        assert_true(position_of(it).x < 300.01f);
    }
    assert_vec2_near(position_of(it), 300, 0, 0.01);
    assert_near(tw_length(the(tw_velocity)->linear), 0, 0.1);
}

static void a_wanderer_roams_its_whole_area_and_stays_near_it(void **state) {
    start_with(TW(tw_steering), TW(tw_wander, .area = {-200, -200, 400, 400}));
    unsigned quarters = 0;
    for (int i = 0; i < 600; i++) {
        steps(20);
        tw_vec2 at = position_of(it);
        assert_vec2_near(at, 0, 0, 200 + 70); // Its tightest circle is 60 across.
        quarters |= 1u << ((at.x > 0) + 2 * (at.y > 0));
    }
    assert_int_equal(quarters, 15);
}

static void an_obstacle_is_passed_without_touching_it(void **state) {
    for (int lane = -24; lane <= 24; lane += 6) {
        start_with(TW(tw_transform, .position = {0, (float)lane}), TW(tw_steering), TW(tw_avoid),
                   TW(tw_arrive, .point = {200, (float)lane}));
        for (int i = 0; i < 420; i++) {
            steps(1);
            assert_true(tw_distance(position_of(it), tw_xy(100, 0)) > 24);
        }
        assert_vec2_near(position_of(it), 200, lane, 1);
    }
}

#define APART TW(tw_steering, .acceleration = 600), TW(tw_separate, .radius = 20)

static void add_neighbours(tw_world *world) {
    other = tw_spawn(world, TW(tw_transform, .position = {0, 19}), TW(tw_velocity), APART);
    tw_spawn(world, TW(tw_transform, .position = {-21, 0}), TW(tw_velocity), APART);
    tw_spawn(world, TW(tw_transform, .position = {1, 0}), TW(tw_velocity), TW(tw_steering),
             TW(tw_separate, .radius = NAN), TW(tw_parent, tw_first(world, tw_obstacle)));
    tw_spawn(world, TW(tw_transform, .position = {2, 0}), TW(tw_velocity), TW(tw_steering));
}

static void separating_heeds_only_its_own_kind_within_the_radius(void **state) {
    start_with(APART);
    step(add_neighbours);
    const double speed = 60 * (20.0 / 19 - 19.0 / 20);
    assert_vec2_near(the(tw_velocity)->linear, 0, -speed, 0.001);
    assert_vec2_near(tw_get(world_now(), other, tw_velocity)->linear, 0, speed, 0.001);
}

static void stack_a_horde(tw_world *world) {
    for (int i = 0; i < 150; i++)
        tw_spawn(world, TW(tw_transform, .position = {-200, 0}), TW(tw_velocity), APART,
                 TW(tw_seek, .point = {100, 0}));
}

static void a_horde_spreads_from_one_point_and_surrounds_its_target_uncrushed(void **state) {
    start(stack_a_horde, NULL);
    for (int i = 0; i < 1800; i++)
        tw_game_step(scene.game);
    steps(4);
    const tw_world *world = world_now();
    TW_EACH(world, (const tw_transform, at), TW_WITH(tw_separate)) {
        // 150 discs of 20 across fill a circle with a radius of 130.
        assert_true(tw_distance(at->position, tw_xy(100, 0)) < 130);
        TW_EACH(world, (const tw_transform, near), TW_WITH(tw_separate))
            assert_true(near == at || tw_distance(at->position, near->position) > 10);
    }
}

static void a_behaviour_without_steering_is_warned_of(void **state) {
    start_with(TW(tw_seek));
    steps(3);
    assert_int_equal(scene.log.warnings, 1);
    assert_contains(scene.log.text, "tw_steering");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(velocity_has_damping_a_top_speed_and_a_heading),
        clean_test(a_spin_stays_within_one_turn),
        clean_test(an_edge_gives_back_part_of_the_speed),
        clean_test(thrust_comes_from_keys_a_stick_or_tilt),
        clean_test(a_rocket_turns_and_then_pushes_forward),
        clean_test(seeking_reaches_full_speed_at_its_acceleration),
        clean_test(a_target_that_is_gone_is_not_sought),
        clean_test(fleeing_heeds_only_what_is_near),
        clean_test(arriving_stops_without_overshoot_even_with_weak_brakes),
        clean_test(a_wanderer_roams_its_whole_area_and_stays_near_it),
        clean_test(an_obstacle_is_passed_without_touching_it),
        clean_test(separating_heeds_only_its_own_kind_within_the_radius),
        clean_test(a_horde_spreads_from_one_point_and_surrounds_its_target_uncrushed),
        scene_test(a_behaviour_without_steering_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
