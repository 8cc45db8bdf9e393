// Ray casts, shape casts and overlap tests, on colliders and on tile grids.
#include "level.h"
#include <math.h>

static tw_entity ball, wall, arm, coin, ledge;

static void enter(tw_world *world) {
    wall = spawn_block(world, tw_xywh(200, -10, 20, 20));
    tw_get(world, wall, tw_collider)->layers = 2;
    ball = tw_spawn(world, TW(tw_transform, .position = {100, 0}),
                    TW(tw_body, .kind = TW_KINEMATIC), TW(tw_collider, .shape = tw_circle(10)));
    arm = tw_spawn(world, TW(tw_parent, ball), TW(tw_transform, .position = {15, 0}),
                   TW(tw_collider, .shape = tw_box(20, 4)));
    coin = tw_spawn(world, TW(tw_transform, .position = {50, 0}),
                    TW(tw_collider, .shape = tw_circle(5), .is_sensor = true));
    ledge = tw_spawn(world, TW(tw_transform, .position = {0, -50}),
                     TW(tw_collider, .shape = tw_box(40, 4), .is_one_way = true));
    spawn_grid(world, tw_xy(0, 100), TW_TILE_ROWS(16, "  /#", "####"));
}

static void a_ray_finds_the_first_thing_that_it_sees(void **state) {
    level it;
    open_level(&it, enter, NULL);
    run_level(&it, 1);
    tw_vec2 from = {0, 0}, to = {400, 0};
    tw_hit hit = tw_cast_ray(it.world, from, to);
    assert_true(hit.is_hit && tw_same(hit.entity, ball));
    assert_vec2_near(hit.point, 90, 0, 1e-4);
    assert_vec2_near(hit.normal, -1, 0, 1e-6);
    assert_near(hit.fraction, 90 / 400.0, 1e-6);
    assert_true(tw_same(tw_cast_ray(it.world, from, to, .mask = 2).entity, wall));
    assert_true(tw_same(tw_cast_ray(it.world, from, to, .ignore = ball).entity, wall));
    assert_true(tw_same(tw_cast_ray(it.world, from, to, .sees_sensors = true).entity, coin));
    hit = tw_cast_ray(it.world, tw_xy(150, 0), from);
    assert_true(tw_same(hit.entity, ball) && tw_same(hit.collider, arm));
    hit = tw_cast_ray(it.world, from, tw_xy(80, 0));
    assert_false(hit.is_hit);
    assert_vec2_near(hit.position, 80, 0, 0);

    assert_false(tw_cast_ray(it.world, from, tw_xy(0, -99)).is_hit);
    assert_true(tw_same(tw_cast_ray(it.world, tw_xy(0, -99), from).entity, ledge));
    assert_false(tw_cast_ray(it.world, tw_xy(0, -99), from, .skips_one_ways = true).is_hit);

    tw_hits all = tw_cast_ray_all(it.world, to, from);
    assert_int_equal(all.count, 3);
    assert_true(tw_same(all.items[0].collider, wall) && tw_same(all.items[1].collider, arm));
    close_level(&it, 0);
}

static void a_shape_stops_where_it_touches(void **state) {
    level it;
    open_level(&it, enter, NULL);
    tw_hit hit =
        tw_cast_shape(it.world, tw_box(10, 10), tw_xy(300, 0), tw_xy(0, 0), .angle = TW_PI / 4);
    assert_vec2_near(hit.position, 220 + 5 * sqrt(2), 0, 0.01);
    hit = tw_cast_shape(it.world, tw_circle(4), tw_xy(38, 50), tw_xy(38, 150));
    assert_vec2_near(hit.position, 38, 110 - 4 * sqrt(2), 0.02);
    hit = tw_cast_shape(it.world, tw_box(10, 10), tw_xy(222, 0), tw_xy(0, 0));
    assert_true(hit.is_hit && hit.fraction == 0);
    assert_false(tw_cast_shape(it.world, tw_box(10, 10), tw_xy(222, 0), tw_xy(300, 0)).is_hit);
    close_level(&it, 0);
}

static void areas_give_each_body_once_in_order(void **state) {
    level it;
    open_level(&it, enter, NULL);
    tw_selection found = tw_in_rect(it.world, tw_xywh(0, -20, 300, 200));
    assert_int_equal(found.count, 3);
    assert_true(tw_same(found.entities[0], wall) && tw_same(found.entities[1], ball));
    assert_int_equal(tw_at_point(it.world, tw_xy(107, 0)).count, 1);
    assert_int_equal(tw_at_point(it.world, tw_xy(92, 8)).count, 0);
    assert_int_equal(tw_at_point(it.world, tw_xy(46, 112)).count, 1);
    assert_int_equal(tw_at_point(it.world, tw_xy(34, 104)).count, 0);
    assert_int_equal(tw_in_shape(it.world, tw_circle(5.1f), tw_xy(85, 0)).count, 1);
    assert_int_equal(tw_in_shape(it.world, tw_circle(4.9f), tw_xy(85, 0)).count, 0);
    close_level(&it, 0);
}

static void enter_twins(tw_world *world) {
    tw_random random = tw_random_make(3);
    tw_tile_grid grid = tw_tile_grid_make(16, 24, 24);
    tw_transform at = TW_MAKE(tw_transform, .position = {30, -20}, .angle = 0.3f);
    for (int i = 0; i < 24 * 24; i++) {
        int x = i % 24, y = i / 24;
        tw_tile tile = (tw_tile)tw_random_int(&random, TW_TILE_SOLID, TW_TILE_HALF);
        if (tile == TW_TILE_ONE_WAY || tw_random_chance(&random, 0.85f))
            continue;
        tw_set_tile(&grid, x, y, tile);
        tw_vec2 corner = tw_transform_point(at, tw_xy((float)x * 16, (float)y * 16));
        tw_spawn(world, TW(tw_transform, .position = corner, .angle = at.angle),
                 TW(tw_collider, .shape = tw_tile_shape(&grid, tile), .layers = 2));
    }
    tw_spawn(world, TW_FROM(tw_transform, &at), TW_FROM(tw_tile_grid, &grid));
}

static void a_turned_grid_answers_as_separate_colliders_do(void **state) {
    level it;
    open_level(&it, enter_twins, NULL);
    tw_random random = tw_random_make(4);
    int hits = 0;
    for (int n = 0; n < 1000; n++) {
        tw_vec2 from = tw_random_in_circle(&random, tw_xy(180, 200), 400);
        tw_vec2 to = tw_random_in_circle(&random, tw_xy(180, 200), 200);
        tw_hit hit[2];
        for (uint32_t i = 0; i < 2; i++)
            hit[i] = n % 2 ? tw_cast_ray(it.world, from, to, .mask = i + 1)
                           : tw_cast_shape(it.world, tw_circle(3), from, to, .mask = i + 1);
        assert_near(hit[0].fraction, hit[1].fraction, 1e-3);
        hits += hit[0].is_hit;
    }
    assert_in_range(hits, 400, 950);
    close_level(&it, 0);
}

static void a_bad_query_is_logged_and_finds_nothing(void **state) {
    level it;
    open_level(&it, enter, NULL);
    assert_false(tw_cast_ray(it.world, tw_xy(NAN, 0), tw_xy(400, 0)).is_hit);
    assert_int_equal(tw_in_shape(it.world, tw_circle(0), tw_xy(100, 0)).count, 0);
    assert_contains(it.log.text, "tw_cast_ray finds nothing: it was given a NaN");
    assert_contains(it.log.text, "tw_in_shape finds nothing: its shape has zero size");
    close_level(&it, 2);
}

static void spawn_edit_and_look(tw_world *world) {
    tw_entity moved = spawn_block(world, tw_xywh(0, 0, 10, 10));
    tw_entity grown = spawn_block(world, tw_xywh(0, 100, 10, 10));
    tw_entity mended = tw_spawn(world, TW(tw_transform, .position = {0, 200}), TW(tw_collider));
    tw_get(world, moved, tw_transform)->position.x = 55;
    tw_get(world, grown, tw_collider)->shape = tw_box(50, 10);
    tw_get(world, mended, tw_collider)->shape = tw_circle(4);
    tw_physics_refresh(world);
    assert_near(tw_cast_ray(world, tw_xy(-99, 5), tw_xy(99, 5)).position.x, 50, 0.01);
    assert_near(tw_cast_ray(world, tw_xy(-99, 105), tw_xy(99, 105)).position.x, -20, 0.01);
    assert_near(tw_cast_ray(world, tw_xy(-99, 200), tw_xy(99, 200)).position.x, -4, 0.01);
}

static void a_refresh_sees_edits_to_what_was_just_spawned(void **state) {
    level it;
    open_level(&it, spawn_edit_and_look, NULL);
    run_level(&it, 2);
    close_level(&it, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refresh_sees_edits_to_what_was_just_spawned),
        cmocka_unit_test(a_ray_finds_the_first_thing_that_it_sees),
        cmocka_unit_test(a_shape_stops_where_it_touches),
        cmocka_unit_test(areas_give_each_body_once_in_order),
        cmocka_unit_test(a_turned_grid_answers_as_separate_colliders_do),
        cmocka_unit_test(a_bad_query_is_logged_and_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
