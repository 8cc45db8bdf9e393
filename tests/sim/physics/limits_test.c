// Limits and springs at any angle: at and past half a turn, over several turns, and under force.
#include "sim/physics/lab.h"

#define DEGREES(angle) ((float)(angle)*TW_PI / 180)

static const tw_entity the_world;
static tw_entity joint;

typedef struct hinge {
    tw_joint_limit limit;
    tw_joint_motor motor;
    tw_joint_spring spring;
    float spin;
    bool is_wheel; ///< A circle about its own centre, and not an arm about its end.
} hinge;

static hinge given;

static void hinge_it(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    it = given.is_wheel ? add_body(world, 0, 0, tw_circle(8))
                        : add_body(world, 16, 0, tw_box(32, 4));
    tw_body *body = tw_get(world, it, tw_body);
    body->spin = given.spin;
    body->velocity.y = given.is_wheel ? 0 : 16 * given.spin;
    joint = tw_join_revolute(world, the_world, it, tw_xy(0, 0));
    tw_joint *made = tw_get(world, joint, tw_joint);
    made->limit = given.limit;
    made->motor = given.motor;
    made->spring = given.spring;
}

typedef struct swing {
    float last, least, most;
} swing;

/// Counts the body's turns from its transform, which must turn by less than half of one in a step.
static swing follow(int count, float start) {
    swing seen = {start, start, start};
    while (count-- > 0) {
        float before = angle_of(it);
        run_steps(lab.game, 1);
        seen.last += remainderf(angle_of(it) - before, TW_TAU);
        seen.least = tw_min(seen.least, seen.last);
        seen.most = tw_max(seen.most, seen.last);
    }
    return seen;
}

static void a_motor_of_any_strength_stops_at_a_limit_of_any_angle(void **state) {
    const float limits[] = {90, 179, 180, 181, 270, 360, 1000};
    const tw_joint_motor motors[] = {{10, 2e4f}, {30, 2e4f}, {150, 1e7f}, {40, 1e12f}};
    for (int i = 0; i < 4 * TW_COUNT(limits) * TW_COUNT(motors); i++) {
        float way = i % 2 ? 1 : -1, limit = way * DEGREES(limits[i / 4 % TW_COUNT(limits)]);
        given = (hinge){{tw_min(limit, 0), tw_max(limit, 0)},
                        motors[i / 4 / TW_COUNT(limits)],
                        .is_wheel = i / 2 % 2};
        given.motor.speed *= way;
        start(hinge_it, NULL);
        swing seen = follow(130, 0);
        assert_near(way > 0 ? seen.most : seen.least, limit, 0.03);
        assert_near(seen.last, limit, 0.01);
        assert_near(joint_of(joint)->position, limit, 0.01);
    }
}

static void a_fast_spin_stops_at_a_limit_and_the_count_survives_a_restore(void **state) {
    for (int is_wheel = 0; is_wheel < 2; is_wheel++) {
        given = (hinge){{-1, DEGREES(900)}, .spin = is_wheel ? 600 : 45, .is_wheel = is_wheel};
        start(hinge_it, NULL);
        steps(60);
        assert_near(joint_of(joint)->position, DEGREES(900), 0.1);
        assert_near(remainderf(angle_of(it) - TW_PI, TW_TAU), 0, 0.1);
    }
}

static void reverse_the_motor(tw_world *world) {
    if (at_step(100))
        tw_get(world, joint, tw_joint)->motor.speed *= -1;
}

static void a_hinge_goes_all_the_way_back_to_its_other_limit(void **state) {
    given = (hinge){{DEGREES(-400), DEGREES(400)}, .motor = {20, 1e6f}};
    start(hinge_it, reverse_the_motor);
    swing seen = follow(200, 0);
    assert_near(seen.most, DEGREES(400), 0.02);
    assert_near(seen.last, DEGREES(-400), 0.02);
}

static void let_go(tw_world *world) {
    if (at_step(61))
        tw_get(world, joint, tw_joint)->motor.max_force = 0;
}

static void a_spring_that_is_wound_up_unwinds_every_turn(void **state) {
    given = (hinge){.motor = {10, 1e9f}, .spring = {2, 1}, .is_wheel = true};
    start(hinge_it, let_go);
    float wound = follow(60, 0).last;
    assert_near(wound, 10, 0.1);
    assert_near(joint_of(joint)->position, wound, 0.01);
    assert_near(follow(120, wound).last, 0, 0.01);
}

static void a_free_hinge_reports_its_angle_within_half_a_turn(void **state) {
    given = (hinge){.spin = 10, .is_wheel = true};
    start(hinge_it, NULL);
    steps(60);
    assert_near(joint_of(joint)->position, 10 - 2 * TW_TAU, 0.01);
}

static void turn_it_by_hand(tw_world *world) {
    if (at_step(5))
        tw_get(world, it, tw_transform)->angle = DEGREES(250);
}

static void a_hinge_that_is_set_to_an_angle_within_its_limits_stays_there(void **state) {
    given = (hinge){{0, DEGREES(300)}, .is_wheel = true};
    start(hinge_it, turn_it_by_hand);
    steps(30);
    assert_near(joint_of(joint)->position, DEGREES(250), 1e-3);
}

static void swing_a_weight(tw_world *world) {
    use_pixels(world);
    it = add_body(world, 100, 0, tw_circle(4));
    tw_get(world, it, tw_body)->velocity.y = 600;
    joint = tw_join_revolute(world, the_world, it, tw_xy(0, 0));
    tw_get(world, joint, tw_joint)->limit = (tw_joint_limit){-0.5f, 0.5f};
}

static void a_small_weight_on_a_long_arm_stops_at_its_limit(void **state) {
    start(swing_a_weight, NULL);
    swing seen = follow(120, 0);
    assert_near(seen.most, 0.5, 0.01);
    assert_near(tw_angle(place_of(it)), 0.5, 0.005);
}

static bool is_winch;

static void drive_a_slider(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    it = add_body(world, 10, 0, tw_box(8, 8));
    joint = is_winch ? tw_join_distance(world, the_world, it, tw_xy(0, 0), tw_xy(10, 0))
                     : tw_join_prismatic(world, the_world, it, tw_xy(10, 30), tw_xy(1, 0));
    tw_get(world, joint, tw_joint)->limit.high = 50;
    tw_get(world, joint, tw_joint)->motor = (tw_joint_motor){500, 1e9f};
}

static void a_strong_motor_stops_at_the_end_of_a_slider_or_a_rope(void **state) {
    for (int i = 0; i < 2; i++) {
        is_winch = i;
        start(drive_a_slider, NULL);
        steps(60);
        assert_near(place_of(it).x, is_winch ? 50 : 60, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_motor_of_any_strength_stops_at_a_limit_of_any_angle),
        lab_test(a_fast_spin_stops_at_a_limit_and_the_count_survives_a_restore),
        lab_test(a_hinge_goes_all_the_way_back_to_its_other_limit),
        lab_test(a_spring_that_is_wound_up_unwinds_every_turn),
        lab_test(a_free_hinge_reports_its_angle_within_half_a_turn),
        lab_test(a_hinge_that_is_set_to_an_angle_within_its_limits_stays_there),
        lab_test(a_small_weight_on_a_long_arm_stops_at_its_limit),
        lab_test(a_strong_motor_stops_at_the_end_of_a_slider_or_a_rope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
