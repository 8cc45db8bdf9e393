// How a logical screen is fitted into a picture.
#include "support/test.h"
#include <tickwork/game.h>

static void assert_area(tw_screen_fit fit, int x, int y, int width, int height) {
    assert_near(fit.area.x, x, 0);
    assert_near(fit.area.y, y, 0);
    assert_near(fit.area.width, width, 0);
    assert_near(fit.area.height, height, 0);
}

static void a_pointer_in_a_dense_letterboxed_window_finds_its_logical_point(void **state) {
    const float density = 2;
    for (tw_scaling scaling = TW_SCALE_FIT; scaling <= TW_SCALE_INTEGER; scaling++) {
        tw_screen_fit fit =
            tw_fit_screen((tw_screen_desc){320, 180, .scaling = scaling}, 1600, 1200);
        assert_near(fit.scale, 5, 0);
        assert_vec2_near(tw_pixel_to_screen(fit, tw_xy(400 * density, 300 * density)), 160, 90, 0);
        assert_vec2_near(tw_pixel_to_screen(fit, tw_xy(0, 75 * density)), 0, 0, 0);
        assert_vec2_near(tw_pixel_to_screen(fit, tw_xy(0, 0)), 0, -30, 0);
    }
}

static void fit_fills_one_side_and_centres_the_other(void **state) {
    tw_screen_fit tall = tw_fit_screen((tw_screen_desc){0}, 1000, 700);
    assert_near(tall.scale, 3.125, 0);
    assert_vec2_near(tall.size, 320, 180, 0);
    assert_area(tall, 0, 69, 1000, 562);
    assert_area(tw_fit_screen((tw_screen_desc){0}, 1000, 360), 180, 0, 640, 360);
}

static void integer_scaling_takes_the_largest_whole_multiple(void **state) {
    tw_screen_desc screen = {.scaling = TW_SCALE_INTEGER};
    assert_area(tw_fit_screen(screen, 1000, 700), 20, 80, 960, 540);
    assert_area(tw_fit_screen(screen, 639, 1000), 159, 410, 320, 180);
    assert_near(tw_fit_screen(screen, 160, 160).scale, 0.5, 0);
}

static void expand_grows_the_screen_and_leaves_no_bars(void **state) {
    tw_screen_fit fit = tw_fit_screen((tw_screen_desc){.scaling = TW_SCALE_EXPAND}, 640, 480);
    assert_vec2_near(fit.size, 320, 240, 0);
    assert_area(fit, 0, 0, 640, 480);
}

static void a_missing_side_follows_from_sixteen_by_nine(void **state) {
    assert_vec2_near(tw_fit_screen((tw_screen_desc){.width = 640}, 1, 1).size, 640, 360, 0);
    assert_vec2_near(tw_fit_screen((tw_screen_desc){.height = 720}, 1, 1).size, 1280, 720, 0);
}

static void a_window_with_no_pixels_still_has_a_scale(void **state) {
    tw_screen_fit fit = tw_fit_screen((tw_screen_desc){0}, 0, -5);
    assert_true(fit.scale > 0);
    assert_area(fit, 0, 0, 1, 1);
}

static void a_wrong_screen_is_refused_with_its_size(void **state) {
    tw_failure failure;
    tw_game_desc desc = {.scene = &(tw_scene_desc){0}, .screen = {.width = -320, .height = 180}};
    assert_null(tw_game_create(&desc, NULL, &failure));
    assert_contains(failure.text, "-320 by 180");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pointer_in_a_dense_letterboxed_window_finds_its_logical_point),
        cmocka_unit_test(fit_fills_one_side_and_centres_the_other),
        cmocka_unit_test(integer_scaling_takes_the_largest_whole_multiple),
        cmocka_unit_test(expand_grows_the_screen_and_leaves_no_bars),
        cmocka_unit_test(a_missing_side_follows_from_sixteen_by_nine),
        cmocka_unit_test(a_window_with_no_pixels_still_has_a_scale),
        cmocka_unit_test(a_wrong_screen_is_refused_with_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
