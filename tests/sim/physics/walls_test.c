// What may not pass, and what must: fast bodies, chains and one-way platforms.
#include "sim/physics/lab.h"

static float speed;

static tw_shape some_shape(int index, float size) {
    switch (index % 4) {
    case 0: return tw_circle(size / 2);
    case 1: return tw_box(size, size);
    case 2: return tw_capsule(3 * size, size / 2);
    default: return TW_POLYGON({-size, 0}, {size, -size / 2}, {0, size / 2});
    }
}

static void run_at_a_wall(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    add_wall(world, 108, 0, tw_box(16, 200));
    it = add_body(world, 3, 0, tw_box(8, 8));
}

static void keep_running(tw_world *world) {
    tw_get(world, it, tw_body)->velocity.x = 10 / tw_time()->delta;
}

static void ten_pixels_a_step_stays_behind_a_wall_at_any_rate(void **state) {
    const int rates[] = {5, 60};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        start_at_rate(run_at_a_wall, keep_running, rates[i]);
        steps(100);
        assert_near(place_of(it).x, 96, 0.5);
    }
}

static void fire_a_volley(tw_world *world, bool is_bullet) {
    no_gravity(world);
    tw_random random = tw_random_make(5);
    for (int i = 0; i < 100; i++) {
        float x = tw_random_float(&random, -8, -2);
        float angle = tw_random_float(&random, -3, 3);
        float spin = tw_random_float(&random, -40, 40);
        tw_spawn(world, TW(tw_transform, .position = {x, (float)i - 50}, .angle = angle),
                 TW(tw_body, .velocity = {speed, 0}, .spin = spin, .is_bullet = is_bullet),
                 TW(tw_collider, .shape = some_shape(i, 0.1f), .group = 1));
    }
}

static void fire_at_a_wall(tw_world *world) {
    it = add_wall(world, 0, 0, tw_box(0.1f, 1e5f));
    fire_a_volley(world, false);
}

static void fire_at_a_line(tw_world *world) {
    it = add_wall(world, 0, 0, tw_segment(tw_xy(0, -5e4f), tw_xy(0, 5e4f)));
    fire_a_volley(world, false);
}

static void fire_at_a_plank(tw_world *world) {
    it = tw_spawn(world, AT(0, 0), TW(tw_body, .velocity = {-3, 0}, .mass = 1e4f),
                  TW(tw_collider, .shape = tw_box(0.1f, 1000)));
    fire_a_volley(world, true);
}

static int count_stopped(void) {
    int count = 0;
    TW_EACH(now(), (const tw_transform, at), TW_WITH(tw_body))
        count += at->position.x < place_of(it).x;
    return count;
}

static void nothing_passes_a_thin_wall_at_any_speed(void **state) {
    const float speeds[] = {10, 100, 1000, 10000};
    for (int i = 0; i < TW_COUNT(speeds); i++) {
        speed = speeds[i];
        start(fire_at_a_wall, NULL);
        steps(60);
        assert_int_equal(count_stopped(), 100);
        assert_true(count_of(hits) >= 100);
        start(fire_at_a_line, NULL);
        steps(60);
        assert_int_equal(count_stopped(), 100);
    }
}

static void bullets_do_not_pass_a_moving_plank(void **state) {
    speed = 100;
    start(fire_at_a_plank, NULL);
    steps(60);
    assert_int_equal(count_stopped(), 100);
}

static int seed;

/// Walls of no thickness, and in them light and heavy things that crush each other.
static void fill_a_cage(tw_world *world) {
    const tw_vec2 corners[] = {{-5, -5}, {-5, 5}, {0, 3}, {5, 5}, {5, -5}, {0, -6}};
    if (seed % 2)
        add_wall(world, 0, 0, tw_loop(corners, 6));
    for (int i = 0; seed % 2 == 0 && i < 6; i++)
        add_wall(world, 0, 0, tw_segment(corners[i], corners[(i + 1) % 6]));
    tw_random random = tw_random_make((uint64_t)seed);
    for (int i = 0; i < 20; i++) {
        tw_vec2 velocity = tw_vec2_scale(tw_random_direction(&random), speed);
        tw_shape shape = some_shape(i, tw_random_float(&random, 0.08f, 0.6f));
        tw_spawn(world, AT((float)(i % 4) * 2 - 3, (float)(i - i % 4) / 3 - 3.5f),
                 TW(tw_body, .velocity = velocity, .is_bullet = i % 5 == 0),
                 TW(tw_collider, .shape = shape, .restitution = i % 3 ? 0.9f : 0));
    }
}

static void a_cage_keeps_a_storm_of_bodies_in(void **state) {
    for (seed = 0; seed < 24; seed++) {
        speed = seed < 12 ? 100 : 5000;
        start(fill_a_cage, NULL);
        run_steps(lab.game, 240);
        TW_EACH(now(), (const tw_transform, at), TW_WITH(tw_body))
            assert_vec2_near(at->position, 0, 0, 6);
    }
}

static void lay_a_road(tw_world *world) {
    use_pixels(world);
    tw_vec2 points[201];
    for (int i = 0; i <= 200; i++)
        points[i] = tw_xy((float)i * 16, 0);
    ground = add_wall(world, 0, 0, tw_chain(points, TW_COUNT(points)));
    it = tw_spawn(world, AT(20, -8), TW(tw_body, .velocity = {speed, 0}),
                  TW(tw_collider, .shape = tw_box(16, 16), .friction = 0));
    other = tw_spawn(world, AT(60, -8), TW(tw_body, .velocity = {speed, 0}),
                     TW(tw_collider, .shape = tw_circle(8), .friction = 0));
}

static void things_slide_along_a_chain_with_no_snag_and_one_begin(void **state) {
    for (int factor = 1; factor <= 10; factor += 9) {
        speed = 120 * (float)factor;
        start(lay_a_road, NULL);
        for (int i = 0; i < 120; i++) {
            steps(10 / factor);
            assert_near(place_of(it).y, -8, 0.1);
            assert_near(place_of(other).y, -8, 0.1);
        }
        assert_near(place_of(it).x, 20 + 2400, 1);
        assert_near(place_of(other).x, 60 + 2400, 1);
        assert_int_equal(count_of(begins), 2);
        assert_int_equal(count_of(ends), 0);
    }
}

static void jump_from_below(tw_world *world) {
    use_pixels(world);
    tw_spawn(world, AT(0, 104), TW(tw_collider, .shape = tw_box(100, 8), .is_one_way = true));
    add_wall(world, 0, 210, tw_box(100, 20));
    it = tw_spawn(world, AT(0, 192), TW(tw_body, .velocity = {0, -speed}),
                  TW(tw_collider, .shape = tw_box(16, 16)));
}

static float feet_after_a_jump_to(float peak) {
    speed = sqrtf(2 * 320 * (200 - peak));
    start(jump_from_below, NULL);
    float highest = 200;
    for (int i = 0; i < 180; i++) {
        steps(1);
        highest = tw_min(highest, place_of(it).y + 8);
    }
    assert_near(highest, peak, 1);
    return place_of(it).y + 8;
}

static void a_one_way_platform_holds_only_what_gets_above_it(void **state) {
    assert_near(feet_after_a_jump_to(104), 200, 0.1);
    assert_near(feet_after_a_jump_to(98), 100, 0.1);
    assert_near(feet_after_a_jump_to(0), 100, 0.1);
}

static void fire_both_ways(tw_world *world) {
    no_gravity(world);
    tw_spawn(world, AT(0, 0), TW(tw_collider, .shape = tw_box(20, 0.1f), .is_one_way = true));
    it = tw_spawn(world, AT(-2, -5), TW(tw_body, .velocity = {0, 100}),
                  TW(tw_collider, .shape = tw_circle(0.1f)));
    other = tw_spawn(world, AT(2, 5.1f), TW(tw_body, .velocity = {0, -100}),
                     TW(tw_collider, .shape = tw_circle(0.1f)));
}

static void a_one_way_platform_stops_fast_things_one_way(void **state) {
    start(fire_both_ways, NULL);
    steps(6);
    assert_near(place_of(it).y, -0.15, 0.01);
    assert_near(place_of(other).y, -4.9, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(ten_pixels_a_step_stays_behind_a_wall_at_any_rate),
        lab_test(nothing_passes_a_thin_wall_at_any_speed),
        lab_test(bullets_do_not_pass_a_moving_plank),
        lab_test(a_cage_keeps_a_storm_of_bodies_in),
        lab_test(things_slide_along_a_chain_with_no_snag_and_one_begin),
        lab_test(a_one_way_platform_holds_only_what_gets_above_it),
        lab_test(a_one_way_platform_stops_fast_things_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
