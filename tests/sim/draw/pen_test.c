// What draw systems put in a draw list.
#include "lists.h"

#include <math.h>

static void change_everything(const tw_world *world) {
    tw_pen_space(TW_SCREEN);
    tw_pen_layer(-5);
    tw_pen_blend(TW_BLEND_MULTIPLY);
    tw_draw_circle(tw_xy(1, 0), 1, TW_WHITE);
}

static void change_nothing(const tw_world *world) {
    tw_draw_circle(tw_xy(2, 0), 1, TW_WHITE);
}

static void the_pen_starts_afresh_in_each_system(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(change_everything, change_nothing));
    const tw_draw_list *list = draw_at(1);
    const tw_batch *in_world = &list->batches[list->worlds[0].scene.first];
    const tw_batch *on_screen = &list->batches[list->worlds[0].ui.first];
    assert_near(center_of(list, in_world->first_quad).x, 2, 0);
    assert_int_equal(in_world->state.blend, TW_BLEND_NORMAL);
    assert_near(center_of(list, on_screen->first_quad).x, 1, 0);
    assert_int_equal(on_screen->state.blend, TW_BLEND_MULTIPLY);
}

static void draw_between_images(const tw_world *world) {
    tw_draw_rect(tw_xywh(0, 0, 5, 5), TW_RED);
    tw_draw_image(tw_image("tiles"), tw_xy(0, 0), TW_WHITE);
    tw_draw_line(tw_xy(0, 0), tw_xy(9, 9), 1, TW_RED);
    tw_pen_layer(3);
    tw_draw_polygon((tw_vec2[]){{0, 0}, {9, 0}, {0, 9}}, 3, TW_RED);
    tw_draw_sprite(&TW_MAKE(tw_sprite, .image = tw_image("tiles")),
                   TW_MAKE(tw_transform, .angle = 1));
}

static void shapes_share_a_draw_call_with_sprites(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_between_images));
    assert_int_equal(draw_at(1)->batch_count, 1);
}

static void draw_nonsense(const tw_world *world) {
    tw_vec2 at = {9, 9};
    tw_draw_rect(tw_xywh(9, 9, -5, 5), TW_RED);
    tw_draw_rect(tw_xywh(NAN, 9, 5, 5), TW_RED);
    tw_draw_circle(at, 0, TW_RED);
    tw_draw_circle_outline(at, 5, 0, TW_RED);
    tw_draw_line(at, tw_xy(NAN, 0), 1, TW_RED);
    tw_draw_line(at, at, -1, TW_RED);
    tw_draw_polygon(NULL, 3, TW_RED);
    tw_draw_polygon(&at, -1, TW_RED);
    tw_draw_polygon((tw_vec2[]){at, at, at}, 3, TW_RED);
    tw_draw_polygon((tw_vec2[]){at, {INFINITY, 0}, {0, 0}}, 3, TW_RED);
    tw_draw_polygon_outline(&at, 1, 1, TW_RED);
    tw_draw_text(at, 0, TW_RED, "unseen");
    tw_draw_text(at, 12, TW_RED, " \n ");
}

static void shapes_with_no_size_or_no_place_draw_nothing(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_nonsense));
    assert_int_equal(draw_at(1)->quad_count, 0);
}

static void draw_in_a_step(tw_world *world) {
    tw_draw_circle(tw_xy(9, 9), 5, TW_RED);
}

static void drawing_in_a_step_is_skipped_and_logged_once(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(change_nothing));
    draw_at(1);
    step(draw_in_a_step);
    step(draw_in_a_step);
    assert_int_equal(draw_at(1)->quad_count, 1);
    assert_int_equal(scene.log.errors, 1);
    assert_contains(scene.log.text, "tw_draw_circle works only in a draw system");
}

static void draw_wrongly(const tw_world *world) {
    tw_draw_image(tw_texture("mirror"), tw_xy(0, 0), TW_WHITE);
    tw_pen_material(&(tw_material){.shader = tw_shader("wobble")});
    tw_draw_sprite(NULL, (tw_transform){0});
}

static void mistakes_are_logged_with_their_system_and_their_names(void **state) {
    start(NULL, TW_DRAW_SYSTEMS((draw_wrongly, .into = "mirror"),
                                (change_nothing, .into = "flat", .width = 5)));
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->prepass_count, 1);
    assert_int_equal(list->batches[0].state.source.kind, TW_SOURCE_PAGE);
    assert_contains(scene.log.text, "draw_wrongly: the texture \"mirror\" cannot be drawn into");
    assert_contains(scene.log.text, "no shader \"wobble\"");
    assert_contains(scene.log.text, "tw_draw_sprite was given NULL");
    assert_contains(scene.log.text, "into \"flat\"");
}

// ---- Text --------------------------------------------------------------------------------------

static void draw_aligned(const tw_world *world) {
    tw_draw_text(tw_xy(100, 0), 24, TW_WHITE, "%c%d", 'H', 8);
    tw_pen_align(TW_ALIGN_RIGHT);
    tw_draw_text(tw_xy(100, 0), 24, TW_WHITE, "H8\n é8");
    tw_pen_align(TW_ALIGN_CENTER);
    tw_draw_text(tw_xy(100, 0), 24, TW_WHITE, "H8");
}

static void each_line_of_text_is_aligned_and_as_wide_as_measured(void **state) {
    // A glyph's quad has half a pixel of the font as its margin.
    const float margin = 1;
    start(NULL, TW_DRAW_SYSTEMS(draw_aligned));
    const tw_draw_list *list = draw_at(1);
    tw_vec2 size = tw_text_size(24, "H%d", 8);
    assert_near(size.y, 24, 0);
    assert_int_equal(list->quad_count, 8);
    assert_near(quad_at(list, 0).a.x + margin, 100, 0);
    assert_near(quad_at(list, 1).b.x - margin, 100 + size.x, 0);
    assert_near(quad_at(list, 3).b.x - margin, 100, 0);
    assert_vec2_near(quad_at(list, 5).b, 100 + margin, 24 - margin, 0);
    assert_near(quad_at(list, 6).a.x + margin, 100 - size.x / 2, 1);
}

static void long_text_is_not_cut(void **state) {
    float one_more = tw_text_size(12, "00").x - tw_text_size(12, "0").x;
    assert_near(tw_text_size(12, "%03000d", 0).x, 3000 * one_more - 1, 0);
}

// ---- Polygons ----------------------------------------------------------------------------------

static tw_vec2 outline[40];
static int outline_count;

static void draw_outline(const tw_world *world) {
    tw_draw_polygon(outline, outline_count, TW_WHITE);
}

static double signed_area(const tw_vec2 *points, int count) {
    double twice = 0;
    for (int i = 0; i < count; i++)
        twice += (double)tw_cross(points[i], points[(i + 1) % count]);
    return twice / 2;
}

static void the_triangles_of_a_concave_polygon_cover_it_once(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_outline));
    tw_random random = tw_random_make(1);
    for (int round = 0; round < 200; round++) {
        outline_count = tw_random_int(&random, 3, TW_COUNT(outline));
        float turn = (round % 2 ? TW_TAU : -TW_TAU) / (float)outline_count;
        for (int i = 0; i < outline_count; i++)
            outline[i] = tw_vec2_add_scaled(tw_xy(90, 90), tw_direction(turn * (float)i),
                                            tw_random_float(&random, 10, 80));

        // At this size the fringe is too thin to count.
        const tw_draw_list *list = tw_game_draw(scene.game, 3200000, 1800000, 1);
        assert_int_equal(list->quad_count, 3 * outline_count - 2);
        double covered = 0;
        for (uint32_t i = 2 * (uint32_t)outline_count; i < list->quad_count; i++) {
            tw_quad quad = quad_at(list, i);
            covered += fabs(signed_area((tw_vec2[]){quad.a, quad.b, quad.c}, 3));
        }
        assert_near(covered, fabs(signed_area(outline, outline_count)), 0.5);
    }
}

static void a_polygon_whose_edges_cross_still_comes_to_an_end(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_outline));
    tw_random random = tw_random_make(2);
    outline_count = TW_COUNT(outline);
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < outline_count; i++) {
            outline[i].x = (float)tw_random_int(&random, 0, 4);
            outline[i].y = (float)tw_random_int(&random, 0, 4);
        }
        assert_in_range(draw_at(1)->quad_count, 1, 3 * outline_count - 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(the_pen_starts_afresh_in_each_system),
        scene_test(shapes_share_a_draw_call_with_sprites),
        scene_test(shapes_with_no_size_or_no_place_draw_nothing),
        scene_test(drawing_in_a_step_is_skipped_and_logged_once),
        scene_test(mistakes_are_logged_with_their_system_and_their_names),
        scene_test(each_line_of_text_is_aligned_and_as_wide_as_measured),
        scene_test(long_text_is_not_cut),
        scene_test(the_triangles_of_a_concave_polygon_cover_it_once),
        scene_test(a_polygon_whose_edges_cross_still_comes_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
