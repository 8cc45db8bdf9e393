// The pen's clip, as pixels.
#include "pictures.h"

static void fill(tw_color color) {
    tw_draw_rect(tw_xywh(-1000, -1000, 2000, 2000), color);
}

static void draw_list_box(const tw_world *world) {
    tw_pen_clip(tw_xywh(10, 20, 30, 40));
    tw_pen_material(NULL);
    fill(tw_hex(0xff0000));
    tw_pen_clip(tw_xywh(300, -50, 100, 60));
    fill(tw_hex(0x00ff00));
    tw_pen_clip(tw_xywh(100, 100, -20, 20));
    fill(TW_WHITE);
    tw_pen_unclip();
    tw_draw_rect(tw_xywh(100, 100, 10, 10), tw_hex(0x0000ff));
}

static void a_clip_lasts_until_the_next_or_an_unclip(void **state) {
    start(NULL, TW_DRAW_SYSTEMS((draw_list_box, .space = TW_SCREEN)));
    render_at(640, 400, 1); // Twice the size, under a bar of 20 pixels.
    assert_pixel(20, 60, 0xff0000ff);
    assert_pixel(79, 139, 0xff0000ff);
    assert_float_equal(area_of(0), 60 * 80, 0);
    assert_float_equal(area_of(1), 40 * 20, 0);
    assert_float_equal(area_of(2), 20 * 20, 0);
}

static void add_camera(tw_world *world) {
    tw_spawn(world, TW(tw_transform), TW(tw_camera, .zoom = 2));
}

static void draw_in_both_spaces(const tw_world *world) {
    tw_pen_clip(tw_xywh(0, 0, 10, 5));
    fill(tw_hex(0xff0000));
    tw_pen_space(TW_SCREEN);
    tw_draw_rect(tw_xywh(0, 0, 50, 50), tw_hex(0x00ff00));
}

static void a_clip_is_seen_through_the_camera_and_ends_with_its_space(void **state) {
    start(add_camera, TW_DRAW_SYSTEMS(draw_in_both_spaces));
    render();
    assert_pixel(160, 90, 0xff0000ff);
    assert_float_equal(area_of(0), 20 * 10, 0);
    assert_float_equal(area_of(1), 50 * 50, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_clip_lasts_until_the_next_or_an_unclip),
        scene_test(a_clip_is_seen_through_the_camera_and_ends_with_its_space),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
