// Text as pixels, and the glyphs that it uploads.
#include "pictures.h"

#include "sim/game/game.h"

TW_FONT(Orbit, .file = ORBIT);

static float text_size;

static void draw_capital(const tw_world *world) {
    tw_pen_font(tw_font("Orbit"));
    tw_draw_text(tw_xy(10.3f, 10.3f), text_size, TW_WHITE, "I");
}

static int start_with_fonts(void **state) {
    static const tw_draw_system draw[] = {{"capital", draw_capital, .space = TW_SCREEN}, {0}};
    tw_host *host = *state = tw_file_host_create(&(tw_file_host_desc){0});
    scene.desc = (tw_scene_desc){.draw = draw};
    scene.game = tw_game_create(&(tw_game_desc){.scene = &scene.desc, .log = keep_in(&scene.log)},
                                &(tw_run_desc){.host = host}, NULL);
    return scene.game ? 0 : -1;
}

static int end_with_fonts(void **state) {
    end_scene(NULL);
    tw_file_host_destroy(*state);
    return 0;
}

// The I is a bar of 108 by 708 units, in a line of 1200.
static void text_is_sharp_at_every_size_of_picture(void **state) {
    text_size = 24;
    for (int scale = 1; scale <= 5; scale++) {
        render_at(320 * scale, 180 * scale, 1);
        double unit = 0.02 * scale;
        assert_near(area_of(0) / (108 * unit * 708 * unit), 1, 0.02);
        int grey = 0;
        for (int x = 0; x < picture.width; x++)
            grey += pixel(x, 22 * scale)[0] > 2 && pixel(x, 22 * scale)[0] < 253;
        assert_in_range(grey, 0, 2);
    }
}

static void a_picture_does_not_depend_on_what_was_drawn_before(void **state) {
    text_size = 24;
    render();
    double area = area_of(0);
    for (int i = 0; i < 400; i++) {
        text_size = 200 + (float)i;
        tw_game_draw(scene.game, 320, 180, 1);
    }
    text_size = 24;
    render();
    assert_near(area_of(0), area, 0);
}

static void a_new_glyph_sends_only_its_own_pixels(void **state) {
    text_size = 24;
    render();
    text_size = 48;
    render();
    assert_near(area_of(0) / (108 * 0.04 * 708 * 0.04), 1, 0.02);
    assert_in_range(tw_renderer_counts(renderer).uploaded_pixels, 6 * 30, 8 * 32);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_with_fonts, end_with_fonts)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(text_is_sharp_at_every_size_of_picture),
        TEST(a_new_glyph_sends_only_its_own_pixels),
        TEST(a_picture_does_not_depend_on_what_was_drawn_before),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
