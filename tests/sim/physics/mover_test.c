// Each test runs with a box and with a capsule, both 10 by 16. The floor's top is at y = 100.
#include "level.h"
#include <math.h>

static tw_shape shape;
static float speed, size;

static void spawn_hero(tw_world *world, float x, float feet) {
    tw_spawn(world, TW(tw_name, "hero"), TW(tw_transform, .position = {x, feet - 8}), TW(tw_mover),
             TW(tw_collider, .shape = shape));
}

static void run_right(tw_world *world) {
    tw_single(world, tw_mover)->velocity.x = speed;
}

static const tw_mover *hero(const level *it) {
    return tw_single(it->world, tw_mover);
}

static tw_vec2 feet(const level *it) {
    return tw_vec2_add(place_of(it->world, "hero"), tw_xy(0, 8));
}

static void enter_hills(tw_world *world) {
    spawn_grid(world, tw_xy(0, 68),
               TW_TILE_ROWS(16, "    /`      uU##Dd     ", "   /##`  uU#######Dd   ",
                            "#######################"));
    spawn_hero(world, 8, 100);
}

static void it_keeps_its_pace_and_its_feet_over_hills(void **state) {
    for (int n = 0; n < 3; n++) {
        speed = (float[]){30, 120, 600}[n];
        level it;
        open_level(&it, enter_hills, run_right);
        float highest = 100;
        for (int i = 0; i < (int)(340 * 60 / speed); i++) {
            run_level(&it, 1);
            assert_true(hero(&it)->is_grounded && !hero(&it)->is_on_wall);
            highest = tw_min(highest, feet(&it).y);
        }
        assert_near(highest, 68, 0.2);
        assert_vec2_near(feet(&it), 348, 100, 0.5);
        close_level(&it, 0);
    }
}

static void enter_ramp(tw_world *world) {
    spawn_block(world, tw_xywh(-500, 100, 1000, 16));
    tw_vec2 top = tw_vec2_scale(tw_direction(-size * TW_PI / 180), 400);
    tw_spawn(world, TW(tw_transform, .position = {0, 100}),
             TW(tw_collider, .shape = TW_POLYGON({0, 0}, top, {top.x, 0})));
    spawn_hero(world, 30, 0);
}

static void it_stands_on_a_slope_and_slides_off_a_steep_one(void **state) {
    level it;
    size = 45, speed = 0;
    open_level(&it, enter_ramp, NULL);
    run_level(&it, 60);
    tw_vec2 landed = feet(&it);
    run_level(&it, 200);
    assert_vec2_near(feet(&it), landed.x, landed.y, 0);
    assert_near(landed.x, 30, 0.01);
    close_level(&it, 0);

    size = 60, speed = 100;
    open_level(&it, enter_ramp, run_right);
    run_level(&it, 240);
    assert_near(feet(&it).y, 100, 0.2);
    assert_true(hero(&it)->is_grounded && hero(&it)->is_on_wall);
    close_level(&it, 0);
}

static void enter_step(tw_world *world) {
    spawn_block(world, tw_xywh(-500, 100, 1000, 16));
    spawn_block(world, tw_xywh(20, 100 - size, 20, size));
    spawn_hero(world, 0, 100);
}

static void it_takes_a_low_step_and_stops_at_a_high_one(void **state) {
    for (int n = 0; n < 6; n++) {
        size = (float[]){2, 4, 4.5f}[n % 3], speed = n < 3 ? 10 : 120;
        level it;
        open_level(&it, enter_step, run_right);
        for (int i = 0; i < (int)(3600 / speed); i++) {
            run_level(&it, 1);
            assert_true(hero(&it)->is_grounded);
        }
        assert_vec2_near(feet(&it), size > 4 ? 15 : 60, 100, 0.5);
        close_level(&it, 0);
    }
}

static void enter_shaft(tw_world *world) {
    spawn_grid(world, tw_xy(0, 4), TW_TILE_ROWS(16, "##", " #", " #", " #", " #", " #", "##"));
    spawn_hero(world, 8, 100);
}

static void jump_at_wall(tw_world *world) {
    run_right(world);
    if (tw_time()->step == 10)
        tw_single(world, tw_mover)->velocity.y = -size;
}

static void a_jump_along_a_tiled_wall_has_its_exact_height(void **state) {
    for (int n = 0; n < 2; n++) {
        size = n ? 400 : 160, speed = 100;
        level it;
        open_level(&it, enter_shaft, jump_at_wall);
        float highest = 100, landing = 0;
        bool bumped = false;
        for (int i = 0; i < 100; i++) {
            run_level(&it, 1);
            highest = tw_min(highest, feet(&it).y);
            landing = tw_max(landing, hero(&it)->landing_speed);
            bumped = bumped || hero(&it)->is_on_ceiling;
            assert_true(!hero(&it)->is_grounded || feet(&it).y > 99.8f);
        }
        assert_near(highest, n ? 36 : 100 - 160 * 160 / 640, 0.2);
        assert_near(landing, sqrt(640 * (100 - (double)highest)), 6);
        assert_int_equal(bumped, n);
        close_level(&it, 0);
    }
}

static tw_vec2 lift_velocity;

static void enter_lift(tw_world *world) {
    tw_add(world, spawn_block(world, tw_xywh(-30, 100, 60, 4)), TW(tw_name, "lift"),
           TW(tw_body, .kind = TW_KINEMATIC, .velocity = lift_velocity));
    tw_get(world, tw_find(world, "lift"), tw_collider)->is_one_way = size > 0;
    spawn_hero(world, 0, 90);
}

static void drop(tw_world *world) {
    tw_single(world, tw_mover)->drops_through = tw_time()->step == 200;
}

static void it_rides_a_platform_and_drops_through_a_one_way_one(void **state) {
    for (int n = 0; n < 6; n++) {
        lift_velocity = (tw_vec2[]){{20, -200}, {10, 60}, {40, 0}}[n % 3];
        size = (float)(n >= 3);
        level it;
        open_level(&it, enter_lift, drop);
        run_level(&it, 60);
        float aboard = feet(&it).x - place_of(it.world, "lift").x;
        for (int i = 0; i < 100; i++) {
            run_level(&it, 1);
            tw_vec2 lift = place_of(it.world, "lift");
            assert_vec2_near(feet(&it), lift.x + aboard, lift.y - 2, 0.1);
            assert_vec2_near(hero(&it)->ground_velocity, lift_velocity.x, lift_velocity.y, 0.05);
        }
        run_level(&it, 80);
        assert_int_equal(feet(&it).y > place_of(it.world, "lift").y, size > 0);
        close_level(&it, 0);
    }
}

static void enter_crate(tw_world *world) {
    spawn_row(world, TW_TILE_SOLID, 40);
    tw_add(world, spawn_block(world, tw_xywh(40, 84, 16, 16)), TW(tw_name, "crate"),
           TW(tw_body, .mass = size));
    spawn_hero(world, 20, 100);
}

static void it_pushes_a_crate_that_friction_cannot_hold(void **state) {
    // Friction holds up to 0.6 * 320 * mass, against a push of 1,000.
    for (int n = 0; n < 3; n++) {
        size = (float[]){0.25f, 2, 6}[n], speed = 60;
        level it;
        open_level(&it, enter_crate, run_right);
        run_level(&it, 180);
        assert_near(feet(&it).x, n < 2 ? 195 : 35, n < 2 ? 15 : 0.5);
        assert_vec2_near(place_of(it.world, "crate"), feet(&it).x + 13, 92, 1);
        close_level(&it, 0);
    }
}

static void enter_seesaw(tw_world *world) {
    tw_spawn(world, TW(tw_transform),
             TW(tw_collider,
                .shape = TW_CHAIN({-99, 120}, {0, 120}, {99, 120}, {150, 100}, {300, 100})));
    tw_entity plank = spawn_block(world, tw_xywh(-60, 100, 120, 6));
    tw_add(world, plank, TW(tw_name, "plank"), TW(tw_body));
    tw_join_revolute(world, (tw_entity){0}, plank, tw_xy(0, 103));
    spawn_hero(world, 40, 100);
}

static void wait_and_run(tw_world *world) {
    if (tw_time()->step > 200)
        run_right(world);
}

static void it_tips_a_seesaw_and_walks_off_along_a_chain(void **state) {
    level it;
    speed = 120;
    open_level(&it, enter_seesaw, wait_and_run);
    for (int i = 0; i < 200; i++) {
        run_level(&it, 1);
        assert_true(i < 3 || hero(&it)->is_grounded);
    }
    // Its lower corner, at {60, 3} from the hinge, has come down by 17.
    assert_near(tw_get(it.world, tw_find(it.world, "plank"), tw_transform)->angle,
                asin(17 / hypot(60, 3)) - atan2(3, 60), 0.01);
    float start = feet(&it).x;
    run_level(&it, 90);
    assert_vec2_near(feet(&it), start + 180, 100, 1);
    close_level(&it, 0);
}

static void enter_press(tw_world *world) {
    spawn_row(world, TW_TILE_SOLID, 8);
    spawn_block(world, tw_xywh(80, 0, 2, 100));
    tw_add(world, spawn_block(world, tw_xywh(0, 50, 40, 49)),
           TW(tw_body, .kind = TW_KINEMATIC, .velocity = {30, 0}));
    spawn_hero(world, 50, 100);
}

static void a_press_shoves_it_but_not_through_a_wall(void **state) {
    level it;
    open_level(&it, enter_press, NULL);
    run_level(&it, 40);
    assert_near(feet(&it).x, 65, 0.2);
    assert_false(hero(&it)->is_crushed);
    run_level(&it, 22);
    for (int i = 0; i < 20; i++) {
        run_level(&it, 1);
        assert_near(feet(&it).x, 75, 0.2);
    }
    assert_true(hero(&it)->is_crushed);
    close_level(&it, 0);
}

static void enter_coin(tw_world *world) {
    spawn_row(world, TW_TILE_SOLID, 20);
    tw_spawn(world, TW(tw_name, "coin"), TW(tw_transform, .position = {60, 92}),
             TW(tw_collider, .shape = tw_circle(3), .is_sensor = true));
    spawn_hero(world, 20, 100);
}

static void collect(tw_world *world) {
    run_right(world);
    TW_READ(world, tw_contact_begin, touch)
        if (touch->is_sensor && tw_is_between(world, touch, tw_mover, tw_name))
            tw_remove(world, touch->b);
}

static void it_sets_off_a_sensor_and_walks_on(void **state) {
    level it;
    speed = 120;
    open_level(&it, enter_coin, collect);
    run_level(&it, 60);
    assert_true(tw_is_none(tw_find(it.world, "coin")));
    assert_near(feet(&it).x, 140, 0.1);
    close_level(&it, 0);
}

static void enter_cave(tw_world *world) {
    tw_random *random = tw_stream("cave");
    tw_tile_grid grid = tw_tile_grid_make(16, 16, 12);
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 16; x++)
            if (x % 15 == 0 || y % 11 == 0)
                tw_set_tile(&grid, x, y, TW_TILE_SOLID);
            else if (y > 2 && tw_random_chance(random, 0.3f))
                tw_set_tile(&grid, x, y, (tw_tile)tw_random_int(random, 1, TW_TILE_HALF));
    spawn_grid(world, tw_xy(0, 0), grid);
    tw_spawn(world, TW(tw_physics, .gravity = {0, size}));
    spawn_hero(world, 120, 40);
}

static void thrash(tw_world *world) {
    tw_mover *mover = tw_single(world, tw_mover);
    if (tw_random_chance(tw_stream("thrash"), 0.1f))
        mover->velocity = tw_random_in_circle(tw_stream("thrash"), tw_xy(0, 0), 900);
    mover->drops_through = tw_random_chance(tw_stream("thrash"), 0.05f);
}

static void it_never_gets_into_a_wall_however_it_thrashes(void **state) {
    for (int n = 0; n < 2; n++) {
        size = n ? 900 : 0;
        level it;
        open_level(&it, enter_cave, thrash);
        for (int i = 0; i < 4000; i++) {
            run_level(&it, 1);
            tw_selection inside =
                tw_in_shape(it.world, shape, place_of(it.world, "hero"), .skips_one_ways = true,
                            .ignore = tw_find(it.world, "hero"));
            assert_int_equal(inside.count, 0);
            assert_true(tw_rect_contains(tw_xywh(16, 16, 224, 160), feet(&it)));
        }
        close_level(&it, 0);
    }
}

static void a_nan_is_refused_with_the_name(void **state) {
    level it;
    speed = NAN;
    open_level(&it, enter_coin, run_right);
    run_steps(it.game, 3);
    assert_vec2_near(feet(&it), 20, 100, 0);
    assert_contains(it.log.text, "hero");
    close_level(&it, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_its_pace_and_its_feet_over_hills),
        cmocka_unit_test(it_stands_on_a_slope_and_slides_off_a_steep_one),
        cmocka_unit_test(it_takes_a_low_step_and_stops_at_a_high_one),
        cmocka_unit_test(a_jump_along_a_tiled_wall_has_its_exact_height),
        cmocka_unit_test(it_rides_a_platform_and_drops_through_a_one_way_one),
        cmocka_unit_test(it_pushes_a_crate_that_friction_cannot_hold),
        cmocka_unit_test(it_tips_a_seesaw_and_walks_off_along_a_chain),
        cmocka_unit_test(a_press_shoves_it_but_not_through_a_wall),
        cmocka_unit_test(it_sets_off_a_sensor_and_walks_on),
        cmocka_unit_test(it_never_gets_into_a_wall_however_it_thrashes),
        cmocka_unit_test(a_nan_is_refused_with_the_name),
    };
    shape = tw_box(10, 16);
    int failed = cmocka_run_group_tests_name("box", tests, NULL, NULL);
    shape = tw_capsule(10, 16);
    return failed + cmocka_run_group_tests_name("capsule", tests, NULL, NULL);
}
