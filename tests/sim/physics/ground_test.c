// Ground that is made of many pieces acts as one: rows of boxes, and the squares of a tile grid.
#include "sim/physics/lab.h"

static int choice;

static void lay_boxes(tw_world *world) {
    use_pixels(world);
    for (int i = 0; i < 100; i++)
        tw_spawn(world, AT((float)i * 16, 8),
                 TW(tw_body, .kind = choice / 12 ? TW_KINEMATIC : TW_STATIC),
                 TW(tw_collider, .shape = tw_box(16, 16)));
    const tw_shape shapes[] = {tw_box(16, 16), tw_circle(8), tw_capsule(8, 16)};
    it = tw_spawn(world, AT(3, -8),
                  TW(tw_body, .velocity.x = choice / 3 % 2 ? 700 : 50, .fixed_rotation = true,
                     .gravity_scale = choice / 6 % 2 ? 20 : 1),
                  TW(tw_collider, .shape = shapes[choice % 3], .friction = 0));
}

static void nothing_catches_on_the_seams_of_a_row_of_boxes(void **state) {
    for (choice = 0; choice < 24; choice++) {
        start(lay_boxes, NULL);
        float speed = body_of(it)->velocity.x;
        for (int i = 0; i < 120; i++) {
            run_steps(lab.game, 1);
            if (tw_abs(place_of(it).y + 8) > 0.2f || body_of(it)->velocity.x < 0.99f * speed)
                fail_msg("case %d is at %g, going at %g", choice, (double)place_of(it).y,
                         (double)body_of(it)->velocity.x);
        }
        assert_near(place_of(it).x, 3 + 2 * speed, 1);
    }
}

static void lay_boxes_with_a_kerb(tw_world *world) {
    lay_boxes(world);
    add_wall(world, 48, 7, tw_box(16, 16));
}

static void a_box_that_stands_a_pixel_proud_is_still_in_the_way(void **state) {
    choice = 0;
    start(lay_boxes_with_a_kerb, NULL);
    steps(60);
    assert_near(place_of(it).x, 32, 0.3);
}

/// Eight rows of rock, whose top is at y = 64.
static void lay_rock(tw_world *world) {
    use_pixels(world);
    tw_tile_grid grid = tw_tile_grid_make(16, 80, 12);
    for (int i = 0; i < 80 * 8; i++)
        tw_set_tile(&grid, i % 80, 4 + i / 80, TW_TILE_SOLID);
    ground = tw_spawn(world, AT(0, 0), TW_FROM(tw_tile_grid, &grid));
    it = tw_spawn(world, AT(200, choice == 1 ? 100 : 60),
                  TW(tw_body, .velocity.x = choice ? 0 : 400),
                  TW(tw_collider, .shape = tw_box(8, 8), .friction = 0));
}

static void a_slide_over_a_whole_grid_is_one_touch_of_the_grid(void **state) {
    choice = 0;
    start(lay_rock, NULL);
    steps(150);
    assert_near(place_of(it).x, 1200, 1);
    assert_int_equal(count_of(begins), 1);
    assert_int_equal(count_of(ends), 0);
    assert_true(tw_same(noted(begins, 0).collider_a, ground));
    steps(60);
    assert_int_equal(count_of(ends), 1);
}

static void a_body_that_is_put_inside_solid_cells_comes_out_on_top(void **state) {
    choice = 1;
    start(lay_rock, NULL);
    steps(60);
    assert_vec2_near(place_of(it), 200, 60, 0.2);
}

static void fill_its_row(tw_world *world) {
    for (int x = 0; at_step(60) && x < 80; x++)
        tw_set_tile(tw_get(world, ground, tw_tile_grid), x, 3, TW_TILE_SOLID);
}

static void a_sleeper_that_has_its_cell_filled_comes_out_on_top(void **state) {
    choice = 2;
    start(lay_rock, fill_its_row);
    steps(59);
    assert_true(body_of(it)->is_asleep);
    steps(60);
    assert_vec2_near(place_of(it), 200, 44, 0.2);
}

static void set_things_in_rock(tw_world *world) {
    lay_rock(world);
    other = add_body(world, 300, 100, tw_circle(4));
    tw_get(world, other, tw_body)->gravity_scale = 0;
    third = add_body(world, 400, 100, tw_circle(4));
    tw_join_revolute(world, (tw_entity){0}, third, tw_xy(400, 100));
}

static void a_weightless_gem_and_an_axle_stay_in_the_rock(void **state) {
    start(set_things_in_rock, NULL);
    for (int i = 0; i < 10; i++) {
        steps(1);
        assert_vec2_near(place_of(other), 300, 100, 0.01);
        assert_vec2_near(place_of(third), 400, 100, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(nothing_catches_on_the_seams_of_a_row_of_boxes),
        lab_test(a_box_that_stands_a_pixel_proud_is_still_in_the_way),
        lab_test(a_slide_over_a_whole_grid_is_one_touch_of_the_grid),
        lab_test(a_body_that_is_put_inside_solid_cells_comes_out_on_top),
        lab_test(a_sleeper_that_has_its_cell_filled_comes_out_on_top),
        lab_test(a_weightless_gem_and_an_axle_stay_in_the_rock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
