// Which pixels a sprite covers, and with which texels, against geometry in doubles.
#include "pictures.h"
#include <math.h>

static tw_transform at;
static tw_vec2 size;
static bool has_shape;

static void draw_stripes(const tw_world *world) {
    tw_draw_sprite(&TW_MAKE(tw_sprite, .image = tw_image("stripes"), .size = size), at);
    if (has_shape) // It takes the sprite through the other pair of shaders.
        tw_draw_rect(tw_xywh(0, 0, 1, 1), tw_rgba(0, 0, 0, 0));
}

// Returns how many pixels were too near a line to say.
static int check_stripes(void) {
    const double doubt = 0.01; // Less than the sixteenth of a pixel that some drivers round to.
    double c = cos((double)at.angle), s = sin((double)at.angle);
    int doubtful = 0;
    for (int y = 0; y < 36; y++) {
        for (int x = 0; x < 64; x++) {
            double dx = x + 0.5 - (double)at.position.x, dy = y + 0.5 - (double)at.position.y;
            double along = dx * c + dy * s, across = fabs(dy * c - dx * s) - (double)size.y / 2;
            double texel = (along / (double)size.x + 0.5) * 7;
            if (fabs(across) < doubt || fabs(texel - round(texel)) < 2 * doubt)
                doubtful++;
            else if (across < 0 && texel > 0 && texel < 7)
                assert_pixel(x, y, texel_of("stripes", (int)texel, 0));
            else
                assert_pixel(x, y, 0x000000ff);
        }
    }
    return doubtful;
}

static void a_sprite_covers_the_pixels_whose_centres_are_in_it(void **state) {
    start_on((tw_screen_desc){.width = 64}, NULL, TW_DRAW_SYSTEMS(draw_stripes));
    tw_random random = tw_random_make(1);
    int doubtful = 0;
    for (int i = 0; i < 90; i++) {
        at = TW_MAKE(tw_transform, .position = tw_random_in_rect(&random, tw_xywh(0, 0, 64, 36)));
        at.angle = i % 3 == 0 ? tw_random_float(&random, 0, TW_TAU) : 0;
        has_shape = i % 3 == 1;
        size = tw_random_in_rect(&random, tw_xywh(7, 1, 70, 30));
        render_at(64, 36, 1);
        doubtful += check_stripes();
    }
    assert_in_range(doubtful, 0, 90 * 64 * 36 / 10);
}

static void an_edge_on_the_centres_of_pixels_takes_them_at_the_top_and_left(void **state) {
    start_on((tw_screen_desc){.width = 64}, NULL, TW_DRAW_SYSTEMS(draw_stripes));
    size = tw_xy(7, 1);
    for (int i = 0; i < 4; i++) {
        has_shape = i & 1;
        at = TW_MAKE(tw_transform, .position = {10, 10}, .scale = {1, i & 2 ? -1 : 1});
        render_at(64, 36, 1);
        for (int x = 0; x < 7; x++)
            assert_pixel(6 + x, 9, texel_of("stripes", x, 0));
        assert_near(area_of(0) + area_of(2), 7, 0);
    }
}

static void enter_veils(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .zoom = at.scale.x), TW(tw_transform, .angle = at.angle));
    for (int y = -6; y <= 6; y++)
        for (int x = -6; x <= 6; x++)
            spawn_sprite(world, (float)(8 * x), (float)(8 * y), .image = tw_image("veil"),
                         .flip_x = x % 2, .flip_y = y % 3);
}

static void turned_neighbours_neither_overlap_nor_leave_a_gap(void **state) {
    for (int i = 1; i <= 16; i++) {
        at = (tw_transform){.angle = (float)i * TW_PI / 8, .scale.x = i % 2 ? 1.0625f : 1.3f};
        start_on((tw_screen_desc){.width = 64}, enter_veils, NULL);
        render_at(64, 36, 1);
        for (int j = 0; j < 64 * 36; j++)
            assert_pixel_near(j % 64, j / 64, 0x808080ff);
    }
}

static void draw_ground(const tw_world *world) {
    tw_draw_sprite(&TW_MAKE(tw_sprite, .size = {2e6f, 1e6f}, .pivot = {0.5f, 0}),
                   TW_MAKE(tw_transform, .position = {0, 20.25f}));
    if (has_shape)
        tw_draw_rect(tw_xywh(0, 0, 1, 1), tw_rgba(0, 0, 0, 0));
}

static void a_sprite_far_larger_than_the_picture_keeps_its_edge(void **state) {
    start_on((tw_screen_desc){.width = 64}, NULL, TW_DRAW_SYSTEMS(draw_ground));
    for (int i = 0; i < 2; i++) {
        has_shape = i;
        render_at(64, 36, 1);
        assert_near(area_of(0), 64 * 16, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_sprite_covers_the_pixels_whose_centres_are_in_it),
        scene_test(an_edge_on_the_centres_of_pixels_takes_them_at_the_top_and_left),
        scene_test(turned_neighbours_neither_overlap_nor_leave_a_gap),
        scene_test(a_sprite_far_larger_than_the_picture_keeps_its_edge),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
