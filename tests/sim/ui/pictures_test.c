// Views as the renderer draws them, checked by their pixels.
#include "support/game.h"
#include <tickwork/gpu.h>

static tw_renderer *renderer;
static tw_pixels picture;
static tw_game *game;

/// Three pixels by three: red corners, green edges and a blue middle.
static bool load_frame(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    *pixels = tw_pixels_make(3, 3);
    for (int i = 0; i < 9; i++) {
        pixels->rgba[4 * i + (i == 4 ? 2 : i % 2)] = 255;
        pixels->rgba[4 * i + 3] = 255;
    }
    return true;
}

static void paint_white(const tw_world *world) {
    tw_pen_space(TW_SCREEN);
    tw_pen_layer(1000);
    tw_draw_rect(tw_xywh(0, 0, 320, 180), TW_WHITE);
}

static void start(void (*view)(tw_world *)) {
    static const tw_host host = {.load_image = load_frame};
    static const tw_draw_system draw[] = {{.name = "white", .draw = paint_white}, {0}};
    static tw_scene_desc scene = {.draw = draw};
    scene.view = view;
    tw_game_destroy(game);
    game = tw_game_create(&(tw_game_desc){.scene = &scene}, &(tw_run_desc){.host = &host}, NULL);
}

static void render(float interpolation) {
    tw_failure failure;
    tw_pixels_free(&picture);
    if (!tw_render_to_pixels(renderer, game, 320, 180, interpolation, &picture, &failure))
        fail_msg("%s", failure.text);
    assert_int_equal(tw_game_error_count(game), 0);
}

/// As 0xRRGGBB.
static int color_at(int x, int y) {
    const uint8_t *pixel = &picture.rgba[(ptrdiff_t)(y * picture.width + x) * 4];
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void still_life(tw_world *world) {
    TW_COLUMN(.anchor = TW_TOP_LEFT, .gap = 0) {
        tw_spacer(.width = 40, .height = 20, .frame = {tw_image("frame.png"), .border = 1});
        tw_progress_bar(0.25f, .width = 40, .height = 10, .color = tw_hex(0x00ff00),
                        .fill = TW_BLACK);
        TW_SCROLL(.height = 10) {
            tw_shape_box(.height = 50, .color = tw_hex(0xff00ff));
        }
    }
}

static void a_frame_keeps_its_corners_over_the_games_own_drawing(void **state) {
    start(still_life);
    render(1);
    assert_int_equal(color_at(4, 4), 0xff0000);
    assert_int_equal(color_at(5, 4), 0x00ff00);
    assert_int_equal(color_at(5, 5), 0x0000ff);
    assert_int_equal(color_at(42, 22), 0x0000ff);
    assert_int_equal(color_at(43, 23), 0xff0000);
    assert_int_equal(color_at(44, 23), 0xffffff);
}

static void a_bar_is_filled_to_its_value_and_a_list_clips(void **state) {
    start(still_life);
    render(1);
    assert_int_equal(color_at(12, 29), 0x00ff00);
    assert_int_equal(color_at(15, 29), 0x000000);
    assert_int_equal(color_at(10, 43), 0xff00ff);
    assert_int_equal(color_at(10, 44), 0xffffff);
}

static void two_buttons(tw_world *world) {
    tw_set_paused(world, true);
    tw_button("", .anchor = TW_TOP_LEFT, .width = 20);
    tw_button("", .anchor = TW_BOTTOM_LEFT, .width = 20);
}

static int blue_of_second_button(float interpolation) {
    render(interpolation);
    return color_at(14, 168) & 255;
}

static void focus_fades_in_between_steps_even_while_paused(void **state) {
    start(two_buttons);
    run_steps(game, 2);
    int at_rest = blue_of_second_button(1);
    post_action(game, "down", 1);
    run_steps(game, 1);
    assert_int_equal(blue_of_second_button(0), at_rest);
    int halfway = blue_of_second_button(0.5f), after_one_step = blue_of_second_button(1);
    run_steps(game, 10);
    assert_true(at_rest < halfway && halfway < after_one_step);
    assert_true(after_one_step < blue_of_second_button(1));
}

static int open_gpu(void **state) {
    renderer = tw_renderer_create(NULL);
    return renderer ? 0 : -1;
}

static int close_gpu(void **state) {
    tw_pixels_free(&picture);
    tw_renderer_destroy(renderer);
    tw_game_destroy(game);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_keeps_its_corners_over_the_games_own_drawing),
        cmocka_unit_test(a_bar_is_filled_to_its_value_and_a_list_clips),
        cmocka_unit_test(focus_fades_in_between_steps_even_while_paused),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
