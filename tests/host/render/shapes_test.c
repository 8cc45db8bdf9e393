// A smooth shape's pixels add up to its true area, which geometry gives.
#include "pictures.h"
#include "sim/text/font.h"

static const double pi = 3.14159265358979;

static double area_drawn_by(void (*draw)(const tw_world *world)) {
    start(NULL, (const tw_draw_system[]){{.draw = draw}, {0}});
    render_at(640, 360, 1);
    return area_of(0) / 4;
}

static int count_partial_pixels(void) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.rgba[i * 4] % 255 != 0;
    return count;
}

static void draw_whole_rects(const tw_world *world) {
    tw_draw_rect(tw_xywh(10, 20, 30, 40), TW_WHITE);
    tw_draw_rect_outline(tw_xywh(100, 20, 30, 40), 2, TW_WHITE);
}

static void rectangles_on_whole_pixels_are_sharp(void **state) {
    assert_near(area_drawn_by(draw_whole_rects), 30 * 40 + 30 * 40 - 26 * 36, 0);
    assert_int_equal(count_partial_pixels(), 0);
    assert_pixel(20, 40, 0xffffffff);
    assert_pixel(19, 40, 0x000000ff);
}

static void draw_disc(const tw_world *world) {
    tw_draw_circle(tw_xy(100.3f, 90), 40, TW_WHITE);
}

static void draw_ring(const tw_world *world) {
    tw_draw_circle_outline(tw_xy(100, 90), 40, 3, TW_WHITE);
}

static void draw_card(const tw_world *world) {
    tw_draw_rounded_rect(tw_xywh(10.25f, 10, 100, 50), 12, TW_WHITE);
}

static void round_shapes_cover_their_area_with_smooth_edges(void **state) {
    assert_near(area_drawn_by(draw_disc), pi * 40 * 40, 1);
    assert_in_range(count_partial_pixels(), 400, 600);
    assert_near(area_drawn_by(draw_ring), pi * (40 * 40 - 37 * 37), 1);
    assert_near(area_drawn_by(draw_card), 100 * 50 - (4 - pi) * 12 * 12, 1);
}

static void draw_thick_line(const tw_world *world) {
    tw_draw_line(tw_xy(20, 20), tw_xy(140, 70), 6, TW_WHITE);
}

static void draw_hair(const tw_world *world) {
    tw_draw_line(tw_xy(20, 20), tw_xy(140, 70), 0.1f, TW_WHITE);
}

static void lines_cover_their_area_even_below_a_pixel(void **state) {
    assert_near(area_drawn_by(draw_thick_line), 130 * 6 + pi * 3 * 3, 1);
    assert_pixel(160, 90, 0xffffffff);
    assert_near(area_drawn_by(draw_hair), 13, 0.3);
}

static const tw_vec2 arrow[] = {{20, 20}, {120, 70}, {20, 120}, {60, 70}};

static void draw_veiled_arrow(const tw_world *world) {
    tw_draw_polygon(arrow, TW_COUNT(arrow), tw_rgba(1, 1, 1, 0.6f));
}

static void a_translucent_concave_polygon_has_no_seams_or_overlaps(void **state) {
    assert_near(area_drawn_by(draw_veiled_arrow), 0.6 * 100 * 60 / 2, 3);
    for (int x = 124; x < 234; x++)
        for (int y = 139; y <= 140; y++)
            assert_pixel_near(x, y, 0x999999ff);
    assert_pixel(100, 140, 0x000000ff);
}

static void draw_veiled_diamond(const tw_world *world) {
    const tw_vec2 diamond[] = {{100, 50}, {70, 90}, {100, 130}, {130, 90}};
    tw_draw_polygon_outline(diamond, TW_COUNT(diamond), 4, tw_rgba(1, 1, 1, 0.6f));
}

static void a_translucent_outline_is_not_doubled_at_its_corners(void **state) {
    assert_near(area_drawn_by(draw_veiled_diamond), 0.6 * 200 * 4, 2);
    assert_pixel_near(200, 100, 0x999999ff);
    assert_pixel(200, 180, 0x000000ff);
}

static float text_size;

static void draw_letter(const tw_world *world) {
    tw_draw_text(tw_xy(10, 10), text_size, TW_WHITE, "R");
}

static void text_is_the_fonts_own_pixels_and_keeps_its_weight_at_any_size(void **state) {
    text_size = 12;
    double ink = area_drawn_by(draw_letter);
    tw_pixels atlas = tw_font_atlas();
    tw_rect region = tw_font_glyph('R').region;
    for (int y = 0; y < 2 * (int)region.height; y++) {
        for (int x = 0; x < 2 * (int)region.width; x++) {
            int texel = ((int)region.y + y / 2) * atlas.width + (int)region.x + x / 2;
            assert_pixel(20 + x, 20 + y, atlas.rgba[texel * 4 + 3] ? 0xffffffff : 0x000000ff);
        }
    }
    tw_pixels_free(&atlas);
    text_size = 12 * 1.3f;
    assert_near(area_drawn_by(draw_letter), ink * 1.3 * 1.3, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(rectangles_on_whole_pixels_are_sharp),
        scene_test(round_shapes_cover_their_area_with_smooth_edges),
        scene_test(lines_cover_their_area_even_below_a_pixel),
        scene_test(a_translucent_concave_polygon_has_no_seams_or_overlaps),
        scene_test(a_translucent_outline_is_not_doubled_at_its_corners),
        scene_test(text_is_the_fonts_own_pixels_and_keeps_its_weight_at_any_size),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
