// Cameras: what each sees, and conversions between the screen and the world.
#include "lists.h"
#include <tickwork/components.h>

static tw_entity left, right;

static void point_at(float x, float y) {
    tw_game_post(scene.game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = {x, y}});
}

static tw_vec2 pointed;

static void read_pointer(tw_world *world) {
    pointed = tw_pointer_in_world(world);
}

static void with_no_camera_the_world_is_the_screen(void **state) {
    start(NULL, NULL);
    point_at(12, 34);
    step(read_pointer);
    assert_vec2_near(pointed, 12, 34, 0);
}

static void enter_turned(tw_world *world) {
    left =
        tw_spawn(world, TW(tw_camera, .zoom = 2),
                 TW(tw_transform, .position = {1000, 500}, .angle = TW_PI / 2, .scale = {-3, 3}));
}

static void check_turned(tw_world *world) {
    // The camera's right is the world's down.
    assert_vec2_near(tw_pointer_in_world(world), 995, 510, 1e-3);
    assert_vec2_near(tw_world_to_screen(world, left, tw_xy(995, 510)), 180, 100, 1e-3);
    tw_rect bounds = tw_camera_bounds(world, (tw_entity){0});
    assert_near(bounds.x, 955, 1e-3);
    assert_near(bounds.y, 420, 1e-3);
    assert_near(bounds.width, 90, 1e-3);
    assert_near(bounds.height, 160, 1e-3);
}

static void points_go_through_a_moved_zoomed_and_turned_camera(void **state) {
    start(enter_turned, NULL);
    point_at(180, 100);
    step(check_turned);
}

static void enter_split(tw_world *world) {
    right =
        tw_spawn(world, TW(tw_camera, .viewport = {0.5f, 0, 0.5f, 1}, .order = 1, .max_layer = 0),
                 TW(tw_transform, .position = {5000, 0}));
    left = tw_spawn(world, TW(tw_camera), TW(tw_transform));
    tw_spawn(world, TW(tw_camera, .order = 2, .disabled = true), TW(tw_transform));
    spawn_sprite(world, 0, 0, .layer = 0);
    spawn_sprite(world, 2500, 0, .layer = 0);
    spawn_sprite(world, 5000, 0, .layer = 0);
    spawn_sprite(world, 5000, 0, .layer = 1);
}

static void the_pointer_goes_through_the_half_of_the_screen_that_it_is_over(void **state) {
    start(enter_split, NULL);
    point_at(250, 90);
    step(read_pointer);
    assert_vec2_near(pointed, 5010, 0, 0);
    point_at(150, 90);
    step(read_pointer);
    assert_vec2_near(pointed, -10, 0, 0);
    point_at(330, 90);
    step(read_pointer);
    assert_vec2_near(pointed, 170, 0, 0);
}

static const tw_rect *viewports;

// Each camera looks a thousand units further right than the one before, and lies over it.
static void enter_viewports(tw_world *world) {
    for (int i = 0; viewports[i].width > 0; i++)
        tw_spawn(world, TW(tw_camera, .viewport = viewports[i], .order = i),
                 TW(tw_transform, .position = {1000 * (float)i, 0}));
    left = tw_spawn(world, TW(tw_transform), TW(tw_at_pointer));
}

static int camera_pointed_through(float x, float y) {
    point_at(x, y);
    step(read_pointer);
    tw_vec2 follower = tw_get(tw_game_scene(scene.game), left, tw_transform)->position;
    assert_vec2_near(follower, pointed.x, pointed.y, 0);
    return (int)tw_round(pointed.x / 1000);
}

static void check_inset_is_on_top(tw_world *world) {
    assert_near(tw_world_transform(world, tw_camera_at(world, tw_xy(300, 20))).position.x, 1000, 0);
    tw_entity beneath = tw_main_camera_at(world, tw_xy(300, 20));
    assert_near(tw_get(world, beneath, tw_camera)->viewport.width, 1, 0);
}

static void the_pointer_does_not_jump_as_it_crosses_a_minimap(void **state) {
    viewports = (const tw_rect[]){{0, 0, 1, 1}, {0.75f, 0, 0.25f, 0.25f}, {0, 0, 0, 0}};
    start(enter_viewports, NULL);
    for (int x = 230; x < 320; x += 10) {
        assert_int_equal(camera_pointed_through((float)x, 20), 0);
        assert_vec2_near(pointed, x - 160, -70, 0);
    }
    step(check_inset_is_on_top);
}

static void each_part_of_a_split_screen_has_its_own_camera_under_a_minimap(void **state) {
    viewports =
        (const tw_rect[]){{0, 0, 1, 1},          {0, 0, 0.5f, 0.5f},       {0.5f, 0, 0.5f, 0.5f},
                          {0, 0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f, 0.5f}, {0.4f, 0.4f, 0.2f, 0.2f},
                          {0, 0, 0, 0}};
    start(enter_viewports, NULL);
    assert_int_equal(camera_pointed_through(10, 10), 1);
    assert_int_equal(camera_pointed_through(165, 85), 2);
    assert_int_equal(camera_pointed_through(155, 95), 3);
    assert_int_equal(camera_pointed_through(310, 170), 4);
}

static void enter_zoomable_inset(tw_world *world) {
    left = tw_spawn(world, TW(tw_camera), TW(tw_transform), TW(tw_pan_zoom));
    right = tw_spawn(world, TW(tw_camera, .viewport = {0.75f, 0, 0.25f, 0.25f}), TW(tw_transform),
                     TW(tw_pan_zoom));
}

static void the_wheel_over_an_inset_that_zooms_leaves_the_view_beneath(void **state) {
    start(enter_zoomable_inset, NULL);
    point_at(300, 20);
    tw_game_post(scene.game, &(tw_input_event){.kind = TW_INPUT_WHEEL, .xy = {0, -1}});
    step(NULL);
    assert_true(tw_get(tw_game_scene(scene.game), right, tw_camera)->zoom > 1);
    assert_near(tw_get(tw_game_scene(scene.game), left, tw_camera)->zoom, 1, 0);
}

static void cameras_draw_in_order_and_share_the_quads_that_either_sees(void **state) {
    start(enter_split, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 3);
    assert_int_equal(list->batch_count, 2);
    assert_int_equal(list->batches[0].quad_count, 3);
    assert_int_equal(list->batches[1].quad_count, 2);
    assert_int_equal(list->batches[1].view.clip.x, 160);
    assert_int_equal(list->batches[1].view.clip.width, 160);
}

static void enter_flat(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .zoom = 0), TW(tw_name, "overview"));
    spawn_sprite(world, 10, 10, .layer = 0);
}

static void a_camera_with_no_zoom_is_skipped_and_named(void **state) {
    start(enter_flat, NULL);
    assert_int_equal(draw_at(1)->quad_count, 1);
    assert_int_equal(scene.log.errors, 1);
    assert_contains(scene.log.text, "overview");
}

static tw_vec2 seen_size;

static void note_size(const tw_world *world) {
    seen_size = tw_screen_size();
}

static void drawing_sees_the_size_of_its_own_picture(void **state) {
    start_on((tw_screen_desc){.scaling = TW_SCALE_EXPAND}, NULL, TW_DRAW_SYSTEMS(note_size));
    tw_game_draw(scene.game, 1000, 360, 1);
    assert_vec2_near(seen_size, 500, 180, 0);
    start(NULL, TW_DRAW_SYSTEMS((note_size, .into = "map", .width = 64, .height = 32)));
    draw_at(1);
    assert_vec2_near(seen_size, 64, 32, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(with_no_camera_the_world_is_the_screen),
        scene_test(points_go_through_a_moved_zoomed_and_turned_camera),
        scene_test(the_pointer_goes_through_the_half_of_the_screen_that_it_is_over),
        scene_test(the_pointer_does_not_jump_as_it_crosses_a_minimap),
        scene_test(each_part_of_a_split_screen_has_its_own_camera_under_a_minimap),
        scene_test(the_wheel_over_an_inset_that_zooms_leaves_the_view_beneath),
        scene_test(cameras_draw_in_order_and_share_the_quads_that_either_sees),
        scene_test(a_camera_with_no_zoom_is_skipped_and_named),
        scene_test(drawing_sees_the_size_of_its_own_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
