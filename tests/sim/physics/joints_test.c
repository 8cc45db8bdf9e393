// Each kind of joint, against the periods and loads that mechanics gives.
#include "sim/physics/lab.h"

static tw_entity joint;
static const tw_entity the_world;

#define settings_of(world) tw_get(world, joint, tw_joint)

static float x_of_it(void) {
    return place_of(it).x;
}

/// The mean time between five crossings of zero, the same way.
static double period_of(float (*value)(void)) {
    double crossings[5];
    float last = value();
    for (int found = 0, step = 0; found < 5; step++) {
        assert_true(step < 2000);
        steps(1);
        if (last > 0 && value() <= 0)
            crossings[found++] = (step + (double)last / (last - value())) / 60;
        last = value();
    }
    return (crossings[4] - crossings[0]) / 4;
}

static void hang_a_bob(tw_world *world) {
    tw_vec2 at = tw_rotate(tw_xy(0, 2), -0.1f);
    it = add_body(world, at.x, at.y, tw_circle(0.1f));
    joint = tw_join_distance(world, the_world, it, tw_xy(0, 0), at);
}

static void a_pendulum_has_its_period(void **state) {
    start(hang_a_bob, NULL);
    assert_near(period_of(x_of_it), TW_TAU * sqrt(2. / 10) * (1 + 0.01 / 16), 0.005);
    assert_near(tw_length(place_of(it)), 2, 1e-3);
}

static void hang_a_rod(tw_world *world) {
    it = tw_spawn(world,
                  TW(tw_transform, .position = tw_rotate(tw_xy(0, 1.5f), -0.1f), .angle = -0.1f),
                  TW(tw_body), TW(tw_collider, .shape = tw_box(0.1f, 3)));
    joint = tw_join_revolute(world, the_world, it, tw_xy(0, 0));
}

static void a_hinged_rod_has_its_period(void **state) {
    start(hang_a_rod, NULL);
    assert_near(period_of(x_of_it), TW_TAU * sqrt(2 * 3. / (3 * 10)) * (1 + 0.01 / 16), 0.005);
}

static void stretch_a_spring(tw_world *world) {
    no_gravity(world);
    it = add_body(world, 1, 0, tw_circle(0.5f));
    joint = tw_join_distance(world, the_world, it, tw_xy(-5, 0), tw_xy(1, 0));
    settings_of(world)->length = 5;
    settings_of(world)->spring.hertz = 1.5f;
}

static void a_spring_swings_at_its_frequency(void **state) {
    start(stretch_a_spring, NULL);
    assert_near(period_of(x_of_it), 1 / 1.5, 0.01);
}

static void tie_a_rope(tw_world *world) {
    it = add_body(world, 0, 1, tw_circle(0.5f));
    tw_get(world, it, tw_body)->mass = 2;
    joint = tw_join_distance(world, the_world, it, tw_xy(0, 0), tw_xy(0, 1));
    settings_of(world)->limit.high = 6;
}

static void a_rope_is_slack_and_then_bears_the_weight(void **state) {
    start(tie_a_rope, NULL);
    steps(30);
    assert_near(place_of(it).y, 1 + 1.25, 0.02);
    steps(60);
    assert_near(joint_of(joint)->position, 6, 0.01);
    assert_vec2_near(joint_of(joint)->force, 0, -20, 0.01);
}

static void hang_a_chain(tw_world *world) {
    it = the_world;
    for (int i = 0; i < 30; i++) {
        tw_entity link = add_body(world, (float)i + 0.5f, 0, tw_capsule(1.25f, 0.25f));
        tw_join_revolute(world, it, link, tw_xy((float)i, 0));
        it = link;
    }
}

static void a_chain_of_30_links_holds_as_it_swings(void **state) {
    start(hang_a_chain, NULL);
    float lowest = 0;
    for (int i = 0; i < 300; i++) {
        steps(2);
        lowest = tw_max(lowest, place_of(it).y);
        assert_true(place_of(it).y > -3); // It gains no energy, though its tip may whip.
        TW_EACH(now(), (const tw_joint, link)) {
            tw_vec2 a = tw_transform_point(tw_world_transform(now(), link->a), link->anchor_a);
            tw_vec2 b = tw_transform_point(tw_world_transform(now(), link->b), link->anchor_b);
            assert_near(tw_distance(a, b), 0, 0.06);
        }
    }
    assert_near(lowest, 29.5, 0.5);
}

static void hang_a_wrecking_ball(tw_world *world) {
    hang_a_chain(world);
    other = tw_spawn(world, AT(31, 0), TW(tw_body, .mass = 100 * tw_mass_of(world, it).mass),
                     TW(tw_collider, .shape = tw_circle(1)));
    tw_join_revolute(world, it, other, tw_xy(30, 0));
}

static void a_chain_swings_a_ball_100_times_as_heavy_as_a_link(void **state) {
    start(hang_a_wrecking_ball, NULL);
    for (int i = 0; i < 600; i++) {
        run_steps(lab.game, 1);
        assert_true(tw_length(place_of(other)) < 31 * 1.1f);
        TW_EACH(now(), (const tw_body, link))
            assert_true(tw_length(link->velocity) < 2 * sqrtf(2 * 10 * 31));
    }
}

static void hinge_a_beam(tw_world *world) {
    it = add_body(world, 1, 0, tw_box(2, 0.5f));
    joint = tw_join_revolute(world, the_world, it, tw_xy(0, 0));
    settings_of(world)->limit = (tw_joint_limit){-0.25f, 0.5f};
}

static void lift_the_beam(tw_world *world) {
    // Its weight of 10 N acts at cos(0.5) m, so 8 N m cannot lift it, and 12 can.
    if (at_step(121))
        settings_of(world)->motor = (tw_joint_motor){-0.5f, 8};
    if (at_step(181))
        settings_of(world)->motor.max_force = 12;
    if (at_step(361))
        settings_of(world)->motor.max_force = 0;
}

static void a_hinge_keeps_to_its_limits_and_its_motor_to_its_torque(void **state) {
    start(hinge_a_beam, lift_the_beam);
    steps(120);
    assert_near(angle_of(it), 0.5, 0.005);
    assert_near(joint_of(joint)->torque, -10 * cos(0.5), 0.05);
    steps(60);
    assert_near(angle_of(it), 0.5, 0.005);
    steps(60);
    assert_near(body_of(it)->spin, -0.5, 0.005);
    steps(120);
    assert_near(joint_of(joint)->position, -0.25, 0.005);
    steps(90);
    assert_near(angle_of(it), 0.5, 0.005);
}

static void thread_a_bead(tw_world *world) {
    it = add_body(world, 1, 0, tw_box(1, 1));
    joint = tw_join_prismatic(world, the_world, it, tw_xy(0, 0), tw_xy(4, 3));
    settings_of(world)->limit = (tw_joint_limit){-1, 5};
}

static void wind_the_bead(tw_world *world) {
    if (at_step(181))
        settings_of(world)->motor = (tw_joint_motor){-2, 100};
}

static void a_slider_moves_only_along_its_axis(void **state) {
    start(thread_a_bead, wind_the_bead);
    steps(60);
    assert_near(joint_of(joint)->position, 3, 0.02);
    steps(120);
    assert_vec2_near(place_of(it), 5, 3, 0.01);
    assert_near(angle_of(it), 0, 0.005);
    steps(60);
    assert_near(joint_of(joint)->position, 3, 0.02);
    steps(180);
    assert_near(joint_of(joint)->position, -1, 0.01);
}

static void weld_a_shelf(tw_world *world) {
    other = add_wall(world, 0, 0, tw_box(1, 1));
    it = tw_spawn(world, TW(tw_transform, .position = {1, 0}, .angle = 3), TW(tw_body),
                  TW(tw_collider, .shape = tw_box(2, 1)));
    joint = tw_join_weld(world, other, it, tw_xy(0, 0));
}

static void overload_the_shelf(tw_world *world) {
    if (at_step(61))
        settings_of(world)->break_force = 25;
    if (at_step(91))
        tw_get(world, it, tw_body)->force.y = 20;
}

static void a_weld_holds_until_it_breaks(void **state) {
    start(weld_a_shelf, overload_the_shelf);
    steps(90);
    assert_vec2_near(place_of(it), 1, 0, 0.005);
    assert_near(angle_of(it), 3, 0.005);
    assert_vec2_near(joint_of(joint)->force, 0, -20, 0.05);
    assert_near(joint_of(joint)->torque, -20, 0.1);
    assert_int_equal(count_of(begins), 0);
    steps(2);
    assert_int_equal(tw_single(now(), Notebook)->breaks, 1);
    assert_false(tw_is_alive(now(), joint));
    assert_int_equal(count_of(begins), 1); // They overlap, and now collide.
}

static void build_a_car(tw_world *world) {
    add_ground(world);
    it = add_body(world, 0, -1, tw_box(3, 0.5f));
    for (int side = -1; side <= 1; side += 2) {
        other = add_body(world, (float)side, -0.5f, tw_circle(0.5f));
        joint = tw_join_wheel(world, it, other, tw_xy(0, 1));
        settings_of(world)->motor = (tw_joint_motor){10, 3};
    }
}

static void a_car_drives_at_the_speed_of_its_wheels(void **state) {
    start(build_a_car, NULL);
    steps(300);
    assert_vec2_near(body_of(it)->velocity, 5, 0, 0.02);
    assert_near(place_of(other).x - place_of(it).x, 1, 0.01);
    assert_true(joint_of(joint)->position < -0.01f);
}

static void grab_a_box(tw_world *world) {
    add_ground(world);
    it = add_body(world, 0, -0.5f, tw_box(1, 1));
    joint = tw_join_pointer(world, it, tw_xy(0, -1));
}

static void drag_the_box(tw_world *world) {
    if (at_step(91))
        settings_of(world)->anchor_a = tw_xy(3, -5);
    if (at_step(400))
        settings_of(world)->anchor_a = tw_xy(3, 5);
}

static void a_pointer_wakes_and_drags_a_body_but_not_through_the_ground(void **state) {
    start(grab_a_box, drag_the_box);
    steps(90);
    assert_true(body_of(it)->is_asleep);
    steps(300);
    assert_vec2_near(place_of(it), 3, -4.5, 0.05);
    steps(120);
    assert_true(place_of(it).y < -0.4f);
}

static void hang_two_boxes(tw_world *world) {
    other = add_body(world, 0, 1, tw_box(1, 1));
    it = add_body(world, 0, 3, tw_box(1, 1));
    third = tw_join_revolute(world, the_world, other, tw_xy(0, 0));
    joint = tw_join_revolute(world, other, it, tw_xy(0, 2));
}

static void remove_the_upper(tw_world *world) {
    if (at_step(61))
        tw_remove(world, other);
}

static void disable_the_upper(tw_world *world) {
    tw_get(world, other, tw_body)->disabled = tw_time()->step > 60 && tw_time()->step <= 90;
}

static void joints_go_with_their_body_and_what_hung_falls(void **state) {
    start(hang_two_boxes, remove_the_upper);
    steps(60);
    assert_true(body_of(it)->is_asleep);
    steps(1);
    assert_int_equal(tw_count(now(), tw_joint), 0);
    steps(30);
    assert_near(body_of(it)->velocity.y, 5, 0.01);
}

static void a_disabled_body_lets_go_of_its_joints_for_the_while(void **state) {
    start(hang_two_boxes, disable_the_upper);
    steps(90);
    assert_near(body_of(it)->velocity.y, 5, 0.01);
    steps(90);
    assert_near(place_of(it).y, 3, 0.01);
}

static void hang_something_else(tw_world *world) {
    if (!at_step(61))
        return;
    tw_get(world, third, tw_joint)->anchor_a = tw_xy(9, 8);
    tw_get(world, third, tw_joint)->b = add_body(world, 9, 9, tw_circle(1));
}

static void what_a_joint_lets_go_of_wakes(void **state) {
    start(hang_two_boxes, hang_something_else);
    steps(90);
    assert_near(body_of(it)->velocity.y, 5, 0.01);
}

static void spoil_the_joint(tw_world *world) {
    if (at_step(1))
        tw_add(world, joint, TW(tw_name, "lower"));
    if (at_step(61))
        settings_of(world)->anchor_a.x = NAN;
}

static void a_joint_with_a_nan_is_refused_by_name(void **state) {
    start(hang_two_boxes, spoil_the_joint);
    steps(90);
    assert_contains(lab.log.text, "lower");
    assert_contains(lab.log.text, "its anchor_a is NaN");
    assert_int_equal(lab.log.errors, 1);
    assert_vec2_near(place_of(other), 0, 1, 0.01);
    assert_near(body_of(it)->velocity.y, 5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_pendulum_has_its_period),
        lab_test(a_hinged_rod_has_its_period),
        lab_test(a_spring_swings_at_its_frequency),
        lab_test(a_rope_is_slack_and_then_bears_the_weight),
        lab_test(a_chain_of_30_links_holds_as_it_swings),
        lab_test(a_chain_swings_a_ball_100_times_as_heavy_as_a_link),
        lab_test(a_hinge_keeps_to_its_limits_and_its_motor_to_its_torque),
        lab_test(a_slider_moves_only_along_its_axis),
        lab_test(a_weld_holds_until_it_breaks),
        lab_test(a_car_drives_at_the_speed_of_its_wheels),
        lab_test(a_pointer_wakes_and_drags_a_body_but_not_through_the_ground),
        lab_test(joints_go_with_their_body_and_what_hung_falls),
        lab_test(a_disabled_body_lets_go_of_its_joints_for_the_while),
        lab_test(what_a_joint_lets_go_of_wakes),
        noisy_lab_test(a_joint_with_a_nan_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
