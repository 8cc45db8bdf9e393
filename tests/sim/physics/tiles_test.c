// Bodies and movers on tile grids. Gravity is 320 pixels a second squared.
#include "level.h"
#include <math.h>

static struct {
    bool is_mover;
    tw_shape shape;
    tw_tile tile;
    float peak;
} given;

static void spawn_subject(tw_world *world, tw_vec2 position, tw_vec2 velocity) {
    tw_spawn(world, TW(tw_name, "subject"), TW(tw_transform, .position = position),
             TW(tw_collider, .shape = given.shape, .friction = 0),
             given.is_mover ? TW(tw_mover, .velocity = velocity)
                            : TW(tw_body, .velocity = velocity));
}

static void for_each_subject(void (*check)(void)) {
    for (int n = 0; n < 4; n++) {
        given.is_mover = n / 2;
        given.shape = n % 2 ? tw_circle(8) : tw_box(16, 16);
        check();
    }
}

static void enter_floor(tw_world *world) {
    spawn_row(world, given.tile, 200);
    spawn_subject(world, tw_xy(20, 92), tw_xy(120, 0));
}

static void check_slide(void) {
    level it;
    open_level(&it, enter_floor, NULL);
    for (int i = 0; i < 1200; i++) {
        run_level(&it, 1);
        assert_near(place_of(it.world, "subject").y, 92, 0.1);
    }
    assert_near(place_of(it.world, "subject").x, 2420, 1);
    close_level(&it, 0);
}

static void nothing_snags_on_two_hundred_tiles(void **state) {
    given.tile = TW_TILE_SOLID;
    for_each_subject(check_slide);
    given.tile = TW_TILE_ONE_WAY;
    for_each_subject(check_slide);
}

static void enter_jump(tw_world *world) {
    if (given.tile == TW_TILE_ONE_WAY)
        spawn_row(world, TW_TILE_ONE_WAY, 8);
    else
        tw_get(world, spawn_block(world, tw_xywh(0, 100, 128, 8)), tw_collider)->is_one_way = true;
    spawn_block(world, tw_xywh(0, 160, 128, 16));
    spawn_subject(world, tw_xy(50, 152), tw_xy(0, -tw_sqrt(2 * 320 * (160 - given.peak))));
}

static void check_jump(void) {
    for (int lands = 0; lands < 2; lands++) {
        given.peak = lands ? 98 : 104;
        level it;
        open_level(&it, enter_jump, NULL);
        run_level(&it, 120);
        assert_near(place_of(it.world, "subject").y + 8, lands ? 100 : 160, 0.2);
        close_level(&it, 0);
    }
}

static void a_one_way_platform_catches_only_feet_that_cleared_it(void **state) {
    given.tile = TW_TILE_ONE_WAY;
    for_each_subject(check_jump);
    given.tile = TW_TILE_EMPTY;
    for_each_subject(check_jump);
}

static void enter_rest(tw_world *world) {
    spawn_row(world, TW_TILE_SOLID, 8);
    spawn_subject(world, tw_xy(40, 80), tw_xy(0, 0));
}

static void dig(tw_world *world) {
    for (int x = 1; tw_time()->step == 200 && x < 4; x++)
        tw_set_tile(tw_single(world, tw_tile_grid), x, 0, TW_TILE_EMPTY);
}

static void check_dig(void) {
    level it;
    open_level(&it, enter_rest, dig);
    run_level(&it, 190);
    assert_near(place_of(it.world, "subject").y, 92, 0.2);
    run_level(&it, 60);
    assert_true(place_of(it.world, "subject").y > 180);
    close_level(&it, 0);
}

static void what_rests_on_a_tile_falls_when_it_is_dug_out(void **state) {
    for_each_subject(check_dig);
}

static void enter_shot(tw_world *world) {
    tw_tile_grid grid = tw_tile_grid_make(16, 400, 8);
    for (int y = 0; y < 8; y++)
        tw_set_tile(&grid, 304, y, TW_TILE_SOLID);
    spawn_grid(world, tw_xy(0, 0), grid);
    spawn_subject(world, tw_xy(20, 40), tw_xy(34000, 0));
}

static void check_shot(void) {
    level it;
    open_level(&it, enter_shot, NULL);
    run_level(&it, 20);
    assert_in_range((int)place_of(it.world, "subject").x, 4836, 4856);
    close_level(&it, 0);
}

static void nothing_fast_passes_a_distant_wall(void **state) {
    for_each_subject(check_shot);
}

static void enter_slope(tw_world *world) {
    tw_tile_grid grid = tw_tile_grid_make(16, 40, 41);
    tw_tile own = tw_add_tile_shape(&grid, TW_POLYGON({0, 16}, {16, 16}, {0, 0}), false);
    for (int i = 0; i < 40; i++) {
        tw_set_tile(&grid, i, i, i % 2 ? own : TW_TILE_DOWN);
        tw_set_tile(&grid, i, i + 1, TW_TILE_SOLID);
    }
    spawn_grid(world, tw_xy(0, 0), grid);
    given.is_mover = false;
    given.shape = tw_shape_moved(tw_box(8, 8), tw_xy(0, 0), TW_PI / 4);
    spawn_subject(world, tw_xy(20, 20 - 4 * tw_sqrt(2)), tw_xy(0, 0));
}

static void a_box_slides_down_sloped_tiles_as_down_a_plane(void **state) {
    level it;
    open_level(&it, enter_slope, NULL);
    run_level(&it, 120);
    // g sin 45 cos 45 t^2 / 2
    assert_near(place_of(it.world, "subject").x - 20, 320, 1.5);
    close_level(&it, 0);
}

static void enter_huge(tw_world *world) {
    tw_tile_grid grid = tw_tile_grid_make(16, 2000, 2000);
    for (int y = 1000; y < 2000; y += 50)
        for (int x = 0; x < 2000; x++)
            tw_set_tile(&grid, x, y, TW_TILE_SOLID);
    spawn_grid(world, tw_xy(0, 0), grid);
    given.is_mover = false;
    given.shape = tw_circle(8);
    spawn_subject(world, tw_xy(100, 15990), tw_xy(600, 0));
}

static void a_huge_grid_has_colliders_only_near_what_moves(void **state) {
    level it;
    open_level(&it, enter_huge, NULL);
    run_steps(it.game, 1000);
    assert_vec2_near(place_of(it.world, "subject"), 10100, 15992, 1);
    assert_in_range(tw_count(it.world, tw_collider), 2, 8);
    close_level(&it, 0);
}

static void enter_cave(tw_world *world) {
    tw_random *random = tw_stream("cave");
    tw_tile_grid grid = tw_tile_grid_make(16, 30, 24);
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 30; x++)
            if (x % 29 == 0 || y % 23 == 0)
                tw_set_tile(&grid, x, y, TW_TILE_SOLID);
            else if (y > 3 && tw_random_chance(random, 0.15f))
                tw_set_tile(&grid, x, y, (tw_tile)tw_random_int(random, 1, TW_TILE_HALF));
    spawn_grid(world, tw_xy(0, 0), grid);
    tw_shape shapes[] = {tw_circle(4), tw_box(8, 8), tw_capsule(6, 14),
                         TW_POLYGON({-6, 4}, {0, -8}, {6, 4})};
    for (int i = 0; i < 16; i++)
        tw_spawn(world, TW(tw_transform, .position = {(float)(40 + 25 * i), 40}), TW(tw_body),
                 TW(tw_collider, .shape = shapes[i % 4], .restitution = 0.3f));
}

static void kick(tw_world *world) {
    TW_EACH(world, (tw_body, body), TW_WITH(tw_collider))
        if (tw_random_chance(tw_stream("kicks"), 0.03f))
            body->velocity = tw_random_in_circle(tw_stream("kicks"), tw_xy(0, 0), 1500);
}

static void no_body_that_is_kicked_about_a_cave_gets_into_its_rock(void **state) {
    level it;
    open_level(&it, enter_cave, kick);
    for (int i = 0; i < 1500; i++) {
        run_level(&it, 1);
        TW_EACH(it.world, (const tw_transform, at), TW_WITH(tw_body), TW_WITH(tw_collider)) {
            assert_true(tw_rect_contains(tw_xywh(16, 16, 448, 352), at->position));
            tw_selection there = tw_at_point(it.world, at->position, .skips_one_ways = true);
            assert_false(there.count > 0 && tw_has(it.world, there.entities[0], tw_tile_grid));
        }
    }
    close_level(&it, 0);
}

static void enter_badly(tw_world *world) {
    tw_tile_grid grid = tw_tile_grid_make(0, 2, 2);
    tw_set_tile(&grid, 2, 0, TW_TILE_SOLID);
    tw_set_tile(&grid, 0, 0, TW_TILE_FIRST_OWN);
    assert_int_equal(tw_add_tile_shape(&grid, tw_circle(4), false), TW_TILE_EMPTY);
    spawn_grid(world, tw_xy(0, 0), grid);
}

static void mistakes_with_a_grid_are_logged(void **state) {
    level it;
    open_level(&it, enter_badly, NULL);
    run_level(&it, 3);
    assert_contains(it.log.text, "outside its grid");
    assert_contains(it.log.text, "the tile 16");
    assert_contains(it.log.text, "not a polygon");
    assert_contains(it.log.text, "cell_size");
    close_level(&it, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_snags_on_two_hundred_tiles),
        cmocka_unit_test(a_one_way_platform_catches_only_feet_that_cleared_it),
        cmocka_unit_test(what_rests_on_a_tile_falls_when_it_is_dug_out),
        cmocka_unit_test(nothing_fast_passes_a_distant_wall),
        cmocka_unit_test(a_box_slides_down_sloped_tiles_as_down_a_plane),
        cmocka_unit_test(a_huge_grid_has_colliders_only_near_what_moves),
        cmocka_unit_test(no_body_that_is_kicked_about_a_cave_gets_into_its_rock),
        cmocka_unit_test(mistakes_with_a_grid_are_logged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
