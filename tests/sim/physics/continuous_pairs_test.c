// Nothing passes through something that moves: bodies, platforms, grids, sensors and movers. Each
// case runs from many distances, so that they meet at every point of a step. Lengths are pixels.
#include "sim/physics/lab.h"

enum {
    LANES = 24,
    LANE_WIDTH = 400,
};

typedef enum role {
    PLAIN,
    BULLET,
    SLEEPER,
    MOVER,
    PLATFORM, ///< Kinematic, with a velocity.
    TWEENED,  ///< Kinematic, and moved by its transform.
    ONE_WAY,
    GRID,
} role;

typedef struct party {
    role role;
    float speed; ///< Downward.
} party;

/// In each lane, one starts above the other.
static party upper, lower;
static tw_entity uppers[LANES], lowers[LANES];

static bool has_corners;

static tw_shape pellet_at(float x) {
    int lane = (int)x / LANE_WIDTH;
    const tw_shape shapes[] = {tw_box(4, 4), tw_capsule(10, 3),
                               TW_POLYGON({-4, 3}, {0, -4}, {4, 3})};
    return has_corners ? tw_shape_moved(shapes[lane % 3], tw_xy(0, 0), (float)lane) : tw_circle(2);
}

static tw_entity add_party(tw_world *world, party who, float x, float y) {
    tw_vec2 velocity = {0, who.speed};
    if (who.role == MOVER)
        return tw_spawn(world, AT(x, y), TW(tw_mover, .velocity = velocity),
                        TW(tw_collider, .shape = tw_box(6, 6)));
    if (who.role < MOVER)
        return tw_spawn(world, AT(x, y),
                        TW(tw_body, .velocity = velocity, .is_bullet = who.role == BULLET,
                           .is_asleep = who.role == SLEEPER),
                        TW(tw_collider, .shape = pellet_at(x)));
    velocity.y = who.role == TWEENED ? 0 : velocity.y;
    tw_entity platform =
        tw_spawn(world, AT(x, y), TW(tw_body, .kind = TW_KINEMATIC, .velocity = velocity));
    if (who.role == GRID) {
        tw_tile_grid grid = tw_tile_grid_make(2, 150, 1);
        for (int i = 0; i < 150; i++)
            tw_set_tile(&grid, i, 0, TW_TILE_SOLID);
        tw_get(world, platform, tw_transform)->position.x -= 150;
        tw_add(world, platform, TW_FROM(tw_tile_grid, &grid));
    } else {
        tw_add(world, platform,
               TW(tw_collider, .shape = tw_box(300, 1), .is_one_way = who.role == ONE_WAY));
    }
    return platform;
}

static void line_them_up(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    for (int i = 0; i < LANES; i++) {
        uppers[i] = add_party(world, upper, (float)(i * LANE_WIDTH), -100 - 2.1f * (float)i);
        lowers[i] = add_party(world, lower, (float)(i * LANE_WIDTH), 0);
    }
}

static void tween(tw_world *world) {
    for (int i = 0; lower.role == TWEENED && i < LANES; i++)
        tw_get(world, lowers[i], tw_transform)->position.y += lower.speed * tw_time()->delta;
}

static int count_passed(party above, party below) {
    upper = above;
    lower = below;
    start(line_them_up, tween);
    steps(4);
    run_steps(lab.game, 26);
    int passed = 0;
    for (int i = 0; i < LANES; i++)
        passed += place_of(uppers[i]).y > place_of(lowers[i]).y;
    return passed;
}

static void bodies_meet_head_on_in_a_chase_and_at_rest(void **state) {
    const float speeds[][2] = {{300, -300}, {3000, -3000}, {3000, 1000}, {3000, 0}, {0, -3000}};
    for (int i = 0; i < 4 * TW_COUNT(speeds); i++) {
        const float *speed = speeds[i / 4];
        assert_int_equal(count_passed((party){i % 2 ? BULLET : PLAIN, speed[0]},
                                      (party){i / 2 % 2 ? BULLET : PLAIN, speed[1]}),
                         0);
        assert_int_equal(count_of(hits), LANES);
        // They are equally heavy and do not bounce.
        assert_near(body_of(uppers[0])->velocity.y, (speed[0] + speed[1]) / 2, 1);
    }
    assert_int_equal(count_passed((party){SLEEPER, 0}, (party){BULLET, -3000}), 0);
    assert_int_equal(count_passed((party){SLEEPER, 0}, (party){PLAIN, -3000}), 0);
}

static void nothing_passes_a_thin_platform_whichever_of_them_is_fast(void **state) {
    const float speeds[][2] = {{3000, 0},     {3000, -30}, {3000, 1000},
                               {3000, -3000}, {0, -3000},  {-1000, -3000}};
    const role things[] = {PLAIN, BULLET, MOVER};
    for (role platform = PLATFORM; platform <= GRID; platform++) {
        for (int i = 0; i < TW_COUNT(things) * TW_COUNT(speeds); i++) {
            const float *speed = speeds[i / TW_COUNT(things)];
            role thing = things[i % TW_COUNT(things)];
            int passed = count_passed((party){thing, speed[0]}, (party){platform, speed[1]});
            if (passed > 0)
                fail_msg("%d of role %d at %g passed role %d at %g", passed, (int)thing,
                         (double)speed[0], (int)platform, (double)speed[1]);
        }
        assert_int_equal(count_passed((party){SLEEPER, 0}, (party){platform, -3000}), 0);
    }
}

static void nor_does_anything_that_has_corners(void **state) {
    has_corners = true;
    for (role platform = PLATFORM; platform <= GRID; platform++) {
        assert_int_equal(count_passed((party){PLAIN, 600}, (party){platform, -600}), 0);
        assert_int_equal(count_passed((party){SLEEPER, 0}, (party){platform, -900}), 0);
    }
    count_passed((party){BULLET, 3000}, (party){BULLET, -3000});
    assert_true(count_of(hits) >= LANES);
    has_corners = false;
}

static void a_fast_one_way_platform_still_passes_what_is_beneath_it(void **state) {
    assert_int_equal(count_passed((party){ONE_WAY, 3000}, (party){PLAIN, 0}), LANES);
    assert_int_equal(count_passed((party){ONE_WAY, 3000}, (party){MOVER, 0}), LANES);
    assert_int_equal(count_passed((party){ONE_WAY, 30}, (party){BULLET, -3000}), LANES);
}

static void movers_do_not_pass_each_other(void **state) {
    assert_int_equal(count_passed((party){MOVER, 1500}, (party){MOVER, -1500}), 0);
}

static void fire_a_stream(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    for (int i = 0; i < LANES; i++)
        uppers[i] = add_party(world, (party){BULLET, 2000 + 150 * (float)i}, 0, -9 * (float)i);
    add_wall(world, 0, 100, tw_box(100, 1));
}

static void a_stream_of_bullets_keeps_its_order_at_a_wall(void **state) {
    start(fire_a_stream, NULL);
    for (int step = 0; step < 30; step++) {
        steps(1);
        for (int i = 0; i < LANES; i++)
            assert_true(place_of(uppers[i]).y < (i > 0 ? place_of(uppers[i - 1]).y : 100));
    }
}

static void fire_at_a_lift(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    for (int i = 0; i < 4; i++)
        uppers[i] = add_party(world, (party){BULLET, 3000}, 0, -9 * (float)i);
    ground = add_party(world, (party){PLATFORM, -60}, 0, 60);
}

static void and_at_a_platform_that_moves(void **state) {
    start(fire_at_a_lift, NULL);
    for (int step = 0; step < 10; step++) {
        steps(1);
        for (int i = 0; i < 4; i++)
            assert_true(place_of(uppers[i]).y < place_of(i > 0 ? uppers[i - 1] : ground).y - 1);
    }
}

// ---- Hard blows --------------------------------------------------------------------------------

static float pace;

static void hurl_bouncy_balls(tw_world *world) {
    upper = (party){PLAIN, pace};
    lower = (party){PLAIN, -pace};
    line_them_up(world);
    for (int i = 0; i < LANES; i++)
        tw_get(world, uppers[i], tw_collider)->restitution = 1;
}

static void a_blow_too_hard_for_a_contact_still_bounces(void **state) {
    for (int i = 1; i <= 5; i++) {
        pace = 6000 * (float)i;
        start(hurl_bouncy_balls, NULL);
        steps(5);
        for (int lane = 0; lane < LANES; lane++) {
            assert_true(place_of(uppers[lane]).y < place_of(lowers[lane]).y);
            assert_near(body_of(uppers[lane])->velocity.y, -pace, pace / 100);
        }
    }
}

static void ram_a_wall(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    for (int i = 0; i < LANES; i++) {
        float x = (float)(i * LANE_WIDTH);
        add_party(world, (party){PLATFORM, pace}, x, -200);
        uppers[i] = add_party(world, (party){PLAIN, 0}, x, -100 + 3.1f * (float)i);
        add_wall(world, x, 0, tw_box(300, 2));
    }
}

static void a_platform_pushes_nothing_through_a_wall(void **state) {
    for (int i = 1; i <= 8; i++) {
        pace = 450 * (float)i;
        start(ram_a_wall, NULL);
        run_steps(lab.game, 40);
        for (int lane = 0; lane < LANES; lane++)
            assert_true(place_of(uppers[lane]).y < 0);
    }
}

static void bowl_at_crates(tw_world *world) {
    use_pixels(world);
    add_wall(world, 0, 10, tw_box(100000, 20));
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10 - row; i++)
            add_body(world, (float)(10 * i + 5 * row), (float)(-5 - 10 * row), tw_box(10, 10));
    it = tw_spawn(world, AT(-100, -35), TW(tw_body, .velocity.x = pace, .mass = 20),
                  TW(tw_collider, .shape = tw_circle(12)));
}

static void a_heavy_ball_is_not_held_up_by_light_crates(void **state) {
    for (int i = 1; i <= 9; i++) {
        pace = 1000 * (float)i;
        start(bowl_at_crates, NULL);
        run_steps(lab.game, 30);
        // With all 5.4 kg of them stuck to it, it would keep 79% of its speed.
        assert_true(place_of(it).x + 100 > 0.7f * pace / 2);
    }
}

// ---- Turning -----------------------------------------------------------------------------------

static bool is_blade_a_sensor;
static float bearing;

static void swing_a_blade(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    other = tw_spawn(world, AT(0, 0), TW(tw_body, .kind = TW_KINEMATIC, .spin = 60),
                     TW(tw_collider, .shape = tw_capsule_between(tw_xy(0, 0), tw_xy(100, 0), 1),
                        .is_sensor = is_blade_a_sensor));
    tw_vec2 at = tw_vec2_scale(tw_direction(bearing), 90);
    it = add_party(world, (party){SLEEPER, 0}, at.x, at.y);
}

static void a_swinging_blade_strikes_or_senses_all_in_its_arc(void **state) {
    for (int i = 0; i < 40; i++) {
        is_blade_a_sensor = i % 2;
        bearing = 0.2f + 0.06f * (float)i;
        start(swing_a_blade, NULL);
        steps(4);
        assert_true(count_of(begins) > 0);
        assert_true(is_blade_a_sensor || tw_length(body_of(it)->velocity) > 4000);
    }
}

// ---- Sensors -----------------------------------------------------------------------------------

static void run_past_a_wire(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    for (int i = 0; i < LANES; i++)
        uppers[i] = add_party(world, upper, (float)(i * 10), -100 - 2.1f * (float)i);
    tw_spawn(world, AT(0, 0), TW(tw_collider, .shape = tw_box(1000, 1), .is_sensor = true));
}

static void a_fast_mover_sets_off_a_thin_sensor_once(void **state) {
    upper = (party){MOVER, 3000};
    start(run_past_a_wire, NULL);
    steps(10);
    assert_int_equal(count_of(begins), LANES);
    assert_int_equal(count_of(ends), LANES);
}

static void jump_the_wire(tw_world *world) {
    for (int i = 0; at_step(2) && i < LANES; i++)
        tw_teleport(world, uppers[i], tw_xy((float)(i * 10), 100));
}

static void a_teleported_mover_sets_off_nothing_on_the_way(void **state) {
    upper = (party){MOVER, 600};
    lab.react = jump_the_wire;
    start(run_past_a_wire, NULL);
    steps(10);
    assert_int_equal(count_of(begins), 0);
}

static void aim_at_distant_tiles(tw_world *world) {
    use_pixels(world);
    tw_tile_grid grid = tw_tile_grid_make(8, 400, 4);
    tw_set_tile(&grid, 200, 1, TW_TILE_SOLID);
    ground = tw_spawn(world, AT(0, 0), TW_FROM(tw_tile_grid, &grid));
    it = tw_spawn(world, AT(0, 12), TW(tw_collider, .shape = tw_circle(1), .is_sensor = true));
}

static void fly_by_transform(tw_world *world) {
    tw_get(world, it, tw_transform)->position.x += 1000;
}

static void a_sensor_that_is_moved_fast_senses_the_tiles_on_its_way(void **state) {
    start(aim_at_distant_tiles, fly_by_transform);
    steps(4);
    assert_int_equal(count_of(begins), 1);
    assert_true(involves(noted(begins, 0), ground));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(bodies_meet_head_on_in_a_chase_and_at_rest),
        lab_test(nothing_passes_a_thin_platform_whichever_of_them_is_fast),
        lab_test(nor_does_anything_that_has_corners),
        lab_test(a_fast_one_way_platform_still_passes_what_is_beneath_it),
        lab_test(movers_do_not_pass_each_other),
        lab_test(a_stream_of_bullets_keeps_its_order_at_a_wall),
        lab_test(and_at_a_platform_that_moves),
        lab_test(a_blow_too_hard_for_a_contact_still_bounces),
        lab_test(a_platform_pushes_nothing_through_a_wall),
        lab_test(a_heavy_ball_is_not_held_up_by_light_crates),
        lab_test(a_swinging_blade_strikes_or_senses_all_in_its_arc),
        lab_test(a_fast_mover_sets_off_a_thin_sensor_once),
        lab_test(a_teleported_mover_sets_off_nothing_on_the_way),
        lab_test(a_sensor_that_is_moved_fast_senses_the_tiles_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
