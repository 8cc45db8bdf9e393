// Every expected value here comes from mechanics.
#include "sim/physics/lab.h"

static float number, second_number;

static void drop_a_ball(tw_world *world) {
    it = add_body(world, 0, 0, tw_circle(0.5f));
    other = add_body(world, 5, 0, tw_box(1, 1));
    tw_get(world, other, tw_body)->gravity_scale = -0.5f;
}

static void a_body_falls_half_g_t_squared(void **state) {
    start(drop_a_ball, NULL);
    steps(120);
    // Each of the 480 substeps moves by its final speed, which adds g t h / 2.
    assert_vec2_near(place_of(it), 0, 20, 0.05);
    assert_vec2_near(body_of(it)->velocity, 0, 20, 1e-3);
    assert_near(place_of(other).y, -10, 0.03);
}

static void throw_a_ball(tw_world *world) {
    it = add_body(world, 0, 0, tw_circle(0.1f));
    tw_get(world, it, tw_body)->velocity = tw_vec2_scale(tw_direction(-number), 20);
}

static void a_throw_has_its_range(void **state) {
    for (int degrees = 15; degrees <= 75; degrees += 15) {
        number = (float)degrees * TW_PI / 180;
        start(throw_a_ball, NULL);
        tw_vec2 last;
        do {
            last = place_of(it);
            steps(1);
        } while (place_of(it).y < 0);
        tw_vec2 next = place_of(it);
        assert_near(tw_lerp(last.x, next.x, last.y / (last.y - next.y)), 40 * sinf(2 * number),
                    0.1);
    }
}

static void aim_two_balls(tw_world *world) {
    no_gravity(world);
    it = tw_spawn(world, AT(-3, 0), TW(tw_body, .velocity = {6, 0}, .mass = 3),
                  TW(tw_collider, .shape = tw_circle(0.5f), .restitution = number));
    other = tw_spawn(world, AT(0, second_number), TW(tw_body, .velocity = {-2, 0}, .mass = 1),
                     TW(tw_collider, .shape = tw_circle(0.5f)));
}

static void a_collision_keeps_momentum_and_parts_by_its_restitution(void **state) {
    second_number = 0;
    for (int halves = 0; halves <= 2; halves++) {
        number = (float)halves / 2;
        start(aim_two_balls, NULL);
        steps(60);
        assert_vec2_near(body_of(it)->velocity, 4 - 2 * number, 0, 0.01);
        assert_vec2_near(body_of(other)->velocity, 4 + 6 * number, 0, 0.01);
    }
}

static double angular_momentum(tw_entity entity) {
    tw_body_mass mass = tw_mass_of(now(), entity);
    return mass.inertia * body_of(entity)->spin +
           mass.mass * tw_cross(mass.center, body_of(entity)->velocity);
}

static void a_glancing_blow_keeps_both_momenta(void **state) {
    number = 0.5f;
    second_number = 0.6f;
    // Impulses act where the bodies met as the step began, so short steps keep that error small.
    start_at_rate(aim_two_balls, NULL, 6000);
    steps(4000);
    tw_vec2 momentum = tw_vec2_add_scaled(body_of(other)->velocity, body_of(it)->velocity, 3);
    assert_vec2_near(momentum, 16, 0, 1e-3);
    assert_true(fabsf(body_of(other)->spin) > 1);
    assert_near(angular_momentum(it) + angular_momentum(other), 0.6 * 2, 0.02);
}

static void drop_on_the_ground(tw_world *world) {
    add_ground(world);
    it = tw_spawn(world, AT(0, -5.5f), TW(tw_body),
                  TW(tw_collider, .shape = tw_circle(0.5f), .restitution = number));
    other = tw_spawn(world, AT(5, -5.5f), TW(tw_body),
                     TW(tw_collider, .shape = tw_box(1, 1), .restitution = number));
}

static void a_bounce_reaches_restitution_squared_of_the_height(void **state) {
    for (int tenths = 3; tenths <= 9; tenths += 3) {
        number = (float)tenths / 10;
        start(drop_on_the_ground, NULL);
        while (body_of(it)->velocity.y >= 0)
            steps(1);
        while (body_of(it)->velocity.y < 0)
            steps(1);
        assert_near(-place_of(it).y - 0.5, 5 * number * number, 0.1);
        assert_vec2_near(place_of(other), 5, -0.5 - 5 * number * number, 0.1);
        assert_near(angle_of(other), 0, 0.01);
    }
}

static void put_on_a_slope(tw_world *world) {
    tw_spawn(world, TW(tw_transform, .angle = number), TW(tw_collider, .shape = tw_box(200, 1)));
    it = tw_spawn(
        world, TW(tw_transform, .position = tw_rotate(tw_xy(0, -0.75f), number), .angle = number),
        TW(tw_body, .never_sleeps = true), TW(tw_collider, .shape = tw_box(2, 0.5f)));
    other = tw_spawn(world, TW(tw_transform, .position = tw_rotate(tw_xy(10, -1), number)),
                     TW(tw_body), TW(tw_collider, .shape = tw_circle(0.5f)));
}

static void a_box_slides_from_the_angle_of_friction(void **state) {
    number = (float)(atan(0.6) - 0.01);
    start(put_on_a_slope, NULL);
    tw_vec2 from = place_of(it);
    steps(180);
    assert_near(tw_distance(from, place_of(it)), 0, 0.005);

    number = (float)(atan(0.6) + 0.01);
    start(put_on_a_slope, NULL);
    steps(180);
    assert_near(tw_length(body_of(it)->velocity), 30 * (sinf(number) - 0.6 * cosf(number)), 0.01);
}

static void a_disc_rolls_at_two_thirds_of_the_acceleration(void **state) {
    number = 0.3f;
    start(put_on_a_slope, NULL);
    steps(120);
    assert_near(tw_length(body_of(other)->velocity), 20 * sin(0.3) * 2 / 3, 0.02);
    assert_near(body_of(other)->spin * 0.5, 20 * sin(0.3) * 2 / 3, 0.03);
}

static void set_things_adrift(tw_world *world) {
    no_gravity(world);
    it = tw_spawn(world, AT(0, 0), TW(tw_body),
                  TW(tw_collider, .shape = tw_box(2, 3), .density = 2));
    other = tw_spawn(world, AT(10, 0),
                     TW(tw_body, .velocity = {4, 0}, .spin = 3, .damping = 1, .spin_damping = 2));
    third = tw_spawn(world, AT(0, 20), TW(tw_body, .fixed_rotation = true),
                     TW(tw_collider, .shape = tw_box(1, 1)));
}

static void push_things(tw_world *world) {
    if (tw_time()->step <= 60) {
        tw_get(world, it, tw_body)->force.x = 24;
        tw_get(world, it, tw_body)->torque = 26;
    }
    if (at_step(91)) {
        tw_vec2 center = tw_mass_of(world, it).center;
        tw_apply_impulse_at(world, it, tw_xy(0, 12), tw_vec2_add(center, tw_xy(1, 0)));
        tw_apply_impulse_at(world, third, tw_xy(2, 0), tw_xy(0, 21));
    }
}

static void forces_impulses_and_damping_follow_newton(void **state) {
    start(set_things_adrift, push_things);
    // 12 kg, and 12 * (4 + 9) / 12 kg m^2.
    assert_near(tw_mass_of(now(), it).mass, 12, 1e-4);
    assert_near(tw_mass_of(now(), it).inertia, 13, 1e-4);
    steps(60);
    assert_near(body_of(other)->velocity.x, 4 / exp(1), 0.01);
    assert_near(body_of(other)->spin, 3 / exp(2), 0.01);
    steps(30);
    assert_vec2_near(body_of(it)->velocity, 2, 0, 1e-3);
    assert_near(body_of(it)->spin, 2, 1e-3);
    steps(1);
    assert_vec2_near(body_of(it)->velocity, 2, 1, 1e-3);
    assert_near(body_of(it)->spin, 2 + 12. / 13, 1e-3);
    assert_vec2_near(body_of(third)->velocity, 2, 0, 1e-4);
    assert_near(angle_of(third), 0, 0);
}

static void twist_it(tw_world *world) {
    if (at_step(2))
        tw_apply_spin_impulse(world, it, 26);
    if (at_step(12))
        tw_apply_spin_impulse(world, it, -39);
}

static void a_spin_impulse_adds_itself_over_the_inertia(void **state) {
    start(set_things_adrift, twist_it);
    steps(5);
    assert_near(body_of(it)->spin, 26.0 / 13, 1e-4);
    steps(10);
    assert_near(body_of(it)->spin, (26.0 - 39) / 13, 1e-4);
    assert_vec2_near(body_of(it)->velocity, 0, 0, 0);
}

static void build_a_dumbbell(tw_world *world) {
    no_gravity(world);
    it = tw_spawn(world, AT(0, 0), TW(tw_body, .spin = 1), TW(tw_collider, .shape = tw_box(1, 1)));
    other = tw_spawn(world, TW(tw_parent, it), AT(4, 0),
                     TW(tw_collider, .shape = tw_box(1, 1), .density = 3));
    tw_spawn(world, TW(tw_parent, it), AT(-9, 0),
             TW(tw_collider, .shape = tw_box(1, 1), .is_sensor = true));
}

static void several_shapes_turn_about_their_centre_of_mass(void **state) {
    start(build_a_dumbbell, NULL);
    steps(90);
    tw_body_mass mass = tw_mass_of(now(), other);
    assert_near(mass.mass, 4, 1e-5);
    assert_near(mass.inertia, 4. / 6 + 9 + 3, 1e-4);
    assert_vec2_near(mass.center, 3, 0, 1e-4);
    assert_vec2_near(place_of(it), 3 - 3 * cos(1.5), -3 * sin(1.5), 1e-3);
}

// ---- Stacks ------------------------------------------------------------------------------------

static void build_a_pyramid(tw_world *world) {
    tw_get(world, settings, tw_physics)->never_sleeps = true;
    add_ground(world);
    for (int row = 0; row < 100; row++)
        for (int i = 0; i < 100 - row; i++)
            it =
                add_body(world, (float)i - (float)(99 - row) / 2, -0.5f - (float)row, tw_box(1, 1));
}

static void a_pyramid_of_5050_boxes_stands(void **state) {
    start(build_a_pyramid, NULL);
    run_steps(lab.game, 600);
    assert_int_equal(tw_count(now(), tw_body), 5050);
    assert_near(place_of(it).x, 0, 0.1);
    assert_near(place_of(it).y, -99.5, 1);
}

static void put_heavy_on_light(tw_world *world) {
    add_ground(world);
    other = add_body(world, 0, -0.5f, tw_box(1, 1));
    it = tw_spawn(world, AT(0.1f, -1.6f), TW(tw_body),
                  TW(tw_collider, .shape = tw_box(1, 1), .density = 100));
}

static void a_box_bears_one_100_times_as_heavy(void **state) {
    start(put_heavy_on_light, NULL);
    steps(600);
    assert_vec2_near(place_of(other), 0, -0.5, 0.03);
    assert_vec2_near(place_of(it), 0.1, -1.5, 0.06);
    assert_true(body_of(it)->is_asleep);
    // The ground bears the weight of both, for a sixtieth of a second.
    assert_near(tw_contacts_of(now(), ground).items[0].impulse, 1010. / 60, 0.2);
}

static void build_a_tower(tw_world *world) {
    add_ground(world);
    for (int i = 0; i < 15; i++)
        it = add_body(world, i % 2 ? 0.01f : -0.01f, -0.55f - 1.05f * (float)i, tw_box(1, 1));
}

static void a_tower_settles_and_sleeps(void **state) {
    start(build_a_tower, NULL);
    steps(900);
    assert_vec2_near(place_of(it), 0, -14.5, 0.1);
    assert_true(body_of(it)->is_asleep);
}

static void load_a_long_plank(tw_world *world) {
    for (int i = 0; i < 40; i++)
        add_wall(world, (float)i * 2 - 39, 0.5f, tw_box(1, 1));
    it = add_body(world, 0, -0.5f, tw_box(80, 1));
    for (int i = 0; i < 60; i++)
        other =
            add_body(world, (float)i * 1.2f - 36, -1.5f, i % 2 ? tw_box(1, 1) : tw_circle(0.5f));
}

static void a_body_may_have_more_contacts_than_there_are_colours(void **state) {
    start(load_a_long_plank, NULL);
    steps(120);
    assert_int_equal(tw_contacts_of(now(), it).count, 100);
    assert_vec2_near(place_of(it), 0, -0.5, 0.01);
    assert_vec2_near(place_of(other), 59 * 1.2 - 36, -1.5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_body_falls_half_g_t_squared),
        lab_test(a_throw_has_its_range),
        lab_test(a_collision_keeps_momentum_and_parts_by_its_restitution),
        lab_test(a_glancing_blow_keeps_both_momenta),
        lab_test(a_bounce_reaches_restitution_squared_of_the_height),
        lab_test(a_box_slides_from_the_angle_of_friction),
        lab_test(a_disc_rolls_at_two_thirds_of_the_acceleration),
        lab_test(forces_impulses_and_damping_follow_newton),
        lab_test(a_spin_impulse_adds_itself_over_the_inertia),
        lab_test(several_shapes_turn_about_their_centre_of_mass),
        lab_test(a_pyramid_of_5050_boxes_stands),
        lab_test(a_box_bears_one_100_times_as_heavy),
        lab_test(a_tower_settles_and_sleeps),
        lab_test(a_body_may_have_more_contacts_than_there_are_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
