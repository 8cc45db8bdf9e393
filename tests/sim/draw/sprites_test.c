// The quads and batches that sprites become.
#include "base/memory.h"
#include "lists.h"
#include "sim/draw/pages.h"

static tw_entity mover;

static void enter_family(tw_world *world) {
    mover = spawn_sprite(world, 0, 0, .size = {4, 4});
    tw_add(world, spawn_sprite(world, 10, 0, .size = {4, 4}, .layer = 1), TW(tw_parent, mover));
    tw_spawn(world, TW(tw_camera), TW(tw_transform), TW(tw_parent, mover));
}

static void walk(tw_world *world) {
    tw_get(world, mover, tw_transform)->position.x += 8;
}

static void teleport(tw_world *world) {
    tw_teleport(world, mover, tw_xy(1000, 0));
}

static void assert_family_at(float interpolation, float x) {
    const tw_draw_list *list = draw_at(interpolation);
    assert_near(center_of(list, 0).x, x, 0);
    assert_near(center_of(list, 1).x, x + 10, 0);
    assert_near(list->batches[0].view.origin_px.x, 160 - x, 0);
}

static void a_parent_its_child_and_its_camera_move_between_steps_together(void **state) {
    start(enter_family, NULL);
    step(walk);
    assert_family_at(0, 0);
    assert_family_at(0.25f, 2);
    assert_family_at(1, 8);
}

static void a_teleported_family_does_not_streak(void **state) {
    start(enter_family, NULL);
    step(NULL);
    step(teleport);
    for (int quarter = 0; quarter <= 4; quarter++)
        assert_family_at((float)quarter / 4, 1000);
}

static void enter_mover(tw_world *world) {
    mover = spawn_sprite(world, 20, 20, .size = {4, 4});
}

static void remove_mover(tw_world *world) {
    tw_remove(world, mover);
}

static void spawn_then_place(tw_world *world) {
    tw_entity fresh = spawn_sprite(world, 0, 0, .size = {4, 4});
    assert_int_equal(fresh.index, mover.index);
    tw_get(world, fresh, tw_transform)->position = tw_xy(500, 300);
}

static void a_spawn_into_a_reused_slot_is_first_drawn_where_it_was_placed(void **state) {
    start_on((tw_screen_desc){.width = 640}, enter_mover, NULL);
    step(remove_mover);
    step(spawn_then_place);
    assert_vec2_near(center_of(draw_at(0), 0), 500, 300, 0);
    assert_vec2_near(center_of(draw_at(0.5f), 0), 500, 300, 0);
}

static void enter_shaped(tw_world *world) {
    tw_image_id tiles = tw_image("tiles");
    spawn_sprite(world, 100, 100, .image = tiles);
    spawn_sprite(world, 100, 100, .image = tiles, .region = {12, 24, 12, 6}, .pivot = {0, 1},
                 .flip_x = true);
    tw_spawn(world, TW(tw_sprite, .image = tiles, .size = {10, 4}, .pivot = {0, 0}),
             TW(tw_transform, .position = {100, 100}, .angle = TW_PI / 2, .scale = {2, 3}));
}

static void region_size_pivot_flip_scale_and_angle_place_the_corners(void **state) {
    start(enter_shaped, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_vec2_near(quad_at(list, 0).a, 76, 76, 0);
    assert_vec2_near(quad_at(list, 0).c, 76, 124, 0);

    tw_quad flipped = quad_at(list, 1);
    assert_vec2_near(flipped.a, 100, 94, 0);
    assert_vec2_near(flipped.b, 88, 94, 0);
    tw_quad whole = quad_at(list, 0);
    assert_near((flipped.detail[0] - whole.detail[0]) * TW_PAGE_SIDE, 12, 0);
    assert_near((flipped.detail[3] - whole.detail[1]) * TW_PAGE_SIDE, 30, 0);

    assert_vec2_near(quad_at(list, 2).b, 100, 120, 1e-4);
    assert_vec2_near(quad_at(list, 2).c, 88, 100, 1e-4);
}

// In the tests of order, a sprite's x is the place at which it should be drawn.
static void enter_layers(tw_world *world) {
    spawn_sprite(world, 7, 0, .layer = 64);
    spawn_sprite(world, 5, 30, .y_sort = true);
    spawn_sprite(world, 3, -0.5f, .y_sort = true, .size = {4, 4});
    spawn_sprite(world, 1, 90, .layer = 0);
    spawn_sprite(world, 4, 20, .y_sort = true);
    spawn_sprite(world, 8, 0, .layer = INT32_MAX);
    spawn_sprite(world, 2, 10, .layer = 0);
    spawn_sprite(world, 0, 0, .layer = -64);
}

static void draw_in_the_middle(const tw_world *world) {
    tw_draw_circle(tw_xy(6, 0), 1, TW_WHITE);
}

static void layers_rise_and_hold_plain_then_sorted_then_drawn(void **state) {
    start(enter_layers, TW_DRAW_SYSTEMS(draw_in_the_middle));
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 9);
    for (uint32_t i = 0; i < 9; i++)
        assert_near(center_of(list, i).x, i, 0);
}

static void enter_scattered(tw_world *world) {
    tw_spawn(world, TW(tw_camera), TW(tw_transform));
    for (int i = 0; i < 1000; i++) {
        float y = (float)tw_random_int(tw_stream("y"), -200, 200) / 4;
        spawn_sprite(world, (float)i / 8, y, .y_sort = true);
    }
}

static void the_y_order_is_complete_and_keeps_ties_as_they_were(void **state) {
    start(enter_scattered, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 1000);
    for (uint32_t i = 1; i < 1000; i++) {
        tw_vec2 under = center_of(list, i - 1);
        tw_vec2 over = center_of(list, i);
        assert_true(under.y < over.y || (under.y == over.y && under.x < over.x));
    }
}

static void enter_edges(tw_world *world) {
    spawn_sprite(world, -4.5f, 90, .size = {10, 10});
    tw_spawn(world, TW(tw_sprite, .size = {100, 2}),
             TW(tw_transform, .position = {160, 220}, .angle = TW_PI / 2));
    spawn_sprite(world, -5.5f, 90, .size = {10, 10});
    spawn_sprite(world, 160, 186, .size = {10, 10});
    spawn_sprite(world, 160, 90, .size = {10, 10}, .hidden = true);
    spawn_sprite(world, tw_sqrt(-1), 90, .size = {10, 10});
}

static void only_sprites_that_reach_the_screen_are_kept(void **state) {
    start(enter_edges, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 2);
    assert_vec2_near(center_of(list, 0), -4.5, 90, 0);
    assert_vec2_near(center_of(list, 1), 160, 220, 1e-4);
}

static void enter_crowd(tw_world *world) {
    for (int i = 0; i < 100000; i++)
        spawn_sprite(world, (float)(i % 300), (float)(i % 170), .image = tw_image("tiles"),
                     .region = {(float)(i % 3 * 16), 0, 16, 16}, .layer = i % 8,
                     .y_sort = i % 5 == 0, .tint = tw_hex((uint32_t)i),
                     .blend = i % 2 ? TW_BLEND_ADD : TW_BLEND_NORMAL);
}

static void drift(tw_world *world) {
    TW_EACH(world, (tw_transform, at))
        at->position.x += 0.5f;
}

static void a_hundred_thousand_moving_sprites_of_one_atlas_are_one_draw_call(void **state) {
    start(enter_crowd, NULL);
    step(drift);
    const tw_draw_list *list = draw_at(0.5f);
    assert_int_equal(list->batch_count, 1);
    assert_int_equal(list->batches[0].quad_count, 100000);
}

static void draw_everything(const tw_world *world) {
    tw_draw_text(tw_xy(0, 0), 12, TW_WHITE, "%2000d", 7);
    tw_draw_polygon((tw_vec2[]){{0, 0}, {9, 0}, {2, 2}, {0, 9}}, 4, TW_WHITE);
}

static void a_steady_frame_allocates_nothing(void **state) {
    start(enter_crowd, TW_DRAW_SYSTEMS(draw_everything, (draw_everything, .into = "side")));
    draw_at(1);
    draw_at(1);
    for (int i = 0; i < 3; i++) {
        step(drift);
        uint64_t before = tw_allocation_count();
        draw_at(0.5f);
        assert_int_equal(tw_allocation_count(), before);
    }
}

static void enter_mixed(tw_world *world) {
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"));
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"), .filter = TW_FILTER_NEAREST);
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"), .filter = TW_FILTER_LINEAR);
    spawn_sprite(world, 9, 9, .image = tw_image("grey"));
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"));
    spawn_sprite(world, 9, 9, .image = tw_image("grey"), .blend = TW_BLEND_MULTIPLY);
}

static void another_filter_or_blend_starts_a_draw_call(void **state) {
    start(enter_mixed, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->batch_count, 4);
    assert_int_equal(list->batches[0].quad_count, 2);
    assert_int_equal(list->batches[3].first_quad, 5);
}

static void enter_missing(tw_world *world) {
    spawn_sprite(world, 99, 99, .image = tw_image("lost.png"), .region = {64, 64, 32, 8});
}

static void a_missing_image_is_named_once_and_its_placeholder_fills_the_region(void **state) {
    start(enter_missing, NULL);
    draw_at(1);
    tw_quad quad = quad_at(draw_at(1), 0);
    assert_near(quad.b.x - quad.a.x, 32, 0);
    assert_near((quad.detail[2] - quad.detail[0]) * TW_PAGE_SIDE, 16, 0);
    assert_int_equal(scene.log.errors, 1);
    assert_contains(scene.log.text, "lost.png");
}

static void retouch(tw_world *world) {
    tw_single(world, tw_sprite)->tint = TW_RED;
}

static void neither_drawing_nor_retouching_changes_the_hash(void **state) {
    start(enter_mixed, TW_DRAW_SYSTEMS((draw_everything, .into = "side")));
    step(NULL);
    uint64_t unseen = tw_game_hash(scene.game);
    start(enter_mixed, TW_DRAW_SYSTEMS((draw_everything, .into = "side")));
    draw_at(1);
    step(retouch);
    draw_at(0.5f);
    assert_int_equal(tw_game_hash(scene.game), unseen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_parent_its_child_and_its_camera_move_between_steps_together),
        scene_test(a_teleported_family_does_not_streak),
        scene_test(a_spawn_into_a_reused_slot_is_first_drawn_where_it_was_placed),
        scene_test(region_size_pivot_flip_scale_and_angle_place_the_corners),
        scene_test(layers_rise_and_hold_plain_then_sorted_then_drawn),
        scene_test(the_y_order_is_complete_and_keeps_ties_as_they_were),
        scene_test(only_sprites_that_reach_the_screen_are_kept),
        scene_test(a_hundred_thousand_moving_sprites_of_one_atlas_are_one_draw_call),
        scene_test(a_steady_frame_allocates_nothing),
        scene_test(another_filter_or_blend_starts_a_draw_call),
        scene_test(a_missing_image_is_named_once_and_its_placeholder_fills_the_region),
        scene_test(neither_drawing_nor_retouching_changes_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
