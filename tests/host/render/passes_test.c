// What the passes put in a picture: bars, bloom, tone maps, pre-passes and textures.
#include "base/memory.h"
#include "pictures.h"

#include <math.h>

static void draw_veil(const tw_world *world) {
    tw_draw_image(tw_image("veil"), tw_xy(0, 0), TW_WHITE);
}

static void show_first(const tw_world *world) {
    tw_draw_image(tw_texture("first"), tw_xy(10, 0), TW_WHITE);
}

static void show_second(const tw_world *world) {
    tw_draw_image(tw_texture("second"), tw_xy(10, 0), TW_WHITE);
}

static void half_white_is_128_directly_and_through_one_or_two_textures(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_veil, show_first, show_second,
                                (draw_veil, .into = "first", .width = 8, .height = 8),
                                (show_first, .into = "second")));
    for (int scale = 1; scale <= 2; scale++) {
        render_at(320 * scale, 180 * scale, 1);
        assert_pixel_near(4 * scale, 4, 0x808080ff);
        assert_pixel_near(14 * scale, 4, 0x808080ff);
        assert_pixel_near(24 * scale, 4, 0x808080ff);
        assert_pixel(29 * scale, 4, 0x000000ff);
    }
}

static void a_second_pre_pass_draws_over_the_first(void **state) {
    start(NULL, TW_DRAW_SYSTEMS((draw_veil, .into = "first", .clear = {0, 0, 1, 1}),
                                (draw_veil, .into = "first"), show_first));
    render();
    assert_pixel_near(14, 4, 0xc0c0ffff);
    assert_pixel(99, 99, 0x0000ffff);
}

static void a_pre_pass_cannot_see_the_last_frame(void **state) {
    start(NULL, TW_DRAW_SYSTEMS((show_first, .into = "second"), (draw_veil, .into = "first"),
                                show_second));
    render();
    render();
    assert_near(area_of(0), 0, 0);
}

static tw_look look;
static tw_color lamp;

static void enter_look(tw_world *world) {
    tw_spawn(world, TW_FROM(tw_look, &look));
}

static void draw_mist(const tw_world *world) {
    for (int i = 0; i < 200; i++) {
        tw_pen_blend((tw_blend)(i / 50));
        tw_draw_circle(tw_xy(160, 90), (float)i / 2, tw_rgba(1, 0.5f, 0.2f, 0.013f));
    }
}

static void alpha_is_255_throughout_over_an_opaque_background(void **state) {
    look = TW_MAKE(tw_look, .bloom = 0);
    start(enter_look, TW_DRAW_SYSTEMS(draw_mist, draw_veil, (draw_mist, .space = TW_SCREEN)));
    render_at(320, 240, 1);
    assert_near(area_of(3), 320 * 240, 0);
}

static void a_transparent_background_gives_straight_alpha(void **state) {
    look = TW_MAKE(tw_look, .clear = TW_TRANSPARENT);
    start(enter_look, TW_DRAW_SYSTEMS(draw_veil));
    render_at(320, 200, 1);
    assert_pixel(4, 14, 0xffffff80);
    assert_near(area_of(3), 64 * 128.0 / 255, 1e-9);
}

static void draw_all_over(const tw_world *world) {
    tw_draw_rect(tw_xywh(-500, -500, 2000, 2000), tw_rgba(0, 1, 0, 1));
}

static void nothing_is_drawn_on_the_bars(void **state) {
    start_on((tw_screen_desc){.scaling = TW_SCALE_INTEGER}, NULL,
             TW_DRAW_SYSTEMS(draw_all_over, (draw_all_over, .space = TW_SCREEN),
                             (draw_veil, .space = TW_SCREEN)));
    render_at(700, 400, 1);
    assert_near(area_of(1), 640 * 360, 0);
    assert_pixel(29, 20, 0x000000ff);
    assert_pixel_near(30, 20, 0x80ff80ff);
}

// ---- Light -------------------------------------------------------------------------------------

static double linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static void draw_lamp(const tw_world *world) {
    tw_draw_rect(tw_xywh(156, 86, 8, 8), lamp);
}

static void render_lamp(tw_color color, tw_space space, int scale) {
    lamp = color;
    start(enter_look, TW_DRAW_SYSTEMS((draw_lamp, .space = space)));
    render_at(320 * scale, 180 * scale, 1);
}

static void only_scene_colours_above_the_threshold_bloom(void **state) {
    look = TW_MAKE(tw_look, .bloom = 1);
    render_lamp(TW_WHITE, TW_WORLD, 1);
    assert_near(area_of(0), 64, 0);
    render_lamp(tw_rgba(3, 1, 0, 1), TW_SCREEN, 1);
    assert_near(area_of(0), 64, 0);
    render_lamp(tw_rgba(3, 1, 0, 1), TW_WORLD, 1);
    assert_true(pixel(170, 90)[0] > 60);
    assert_true(pixel(170, 90)[0] > pixel(170, 90)[1] && pixel(170, 90)[2] == 0);
    assert_true(pixel(170, 90)[0] > pixel(180, 90)[0]);
    look.bloom = 0;
    render_lamp(tw_rgba(3, 1, 0, 1), TW_WORLD, 1);
    assert_near(area_of(0), 64, 0);
}

static void bloom_adds_its_share_of_the_excess_light_at_any_size(void **state) {
    look = TW_MAKE(tw_look, .bloom = 0.5f, .bloom_threshold = 0.4f);
    for (int scale = 1; scale <= 5; scale += 2) {
        render_lamp(tw_rgba(0.8f, 0, 0, 1), TW_WORLD, scale);
        double light = 0;
        for (int i = 0; i < picture.width * picture.height; i++)
            light += linear(picture.rgba[i * 4] / 255.0) / (scale * scale);
        assert_near(light, 64 * (linear(0.8) + 0.5 * (linear(0.8) - linear(0.4))), 0.7);
    }
}

static void tone_maps_follow_their_curves_and_spare_the_interface(void **state) {
    look = TW_MAKE(tw_look, .tone_map = TW_TONE_REINHARD);
    render_lamp(TW_WHITE, TW_WORLD, 1);
    assert_pixel_near(160, 90, 0xbcbcbcff); // Half of white's light.
    render_lamp(TW_WHITE, TW_SCREEN, 1);
    assert_pixel(160, 90, 0xffffffff);

    look.tone_map = TW_TONE_FILMIC;
    render_lamp(TW_WHITE, TW_WORLD, 1);
    assert_near(linear(pixel(160, 90)[0] / 255.0), 2.54 / 3.16, 0.01);

    look.tone_map = TW_TONE_SOFT;
    render_lamp(tw_hex(0xe08010), TW_WORLD, 1);
    assert_pixel(160, 90, 0xe08010ff);
    render_lamp(tw_rgba(4, 0, 0, 1), TW_WORLD, 1);
    assert_true(pixel(160, 90)[0] >= 254 && pixel(160, 90)[2] > 128);

    look.tone_map = TW_TONE_CLIP;
    render_lamp(tw_rgba(4, 0.2f, 0, 1), TW_WORLD, 1);
    assert_pixel(160, 90, 0xff3300ff);
}

// ---- The call ----------------------------------------------------------------------------------

static void enter_busy(tw_world *world) {
    tw_spawn(world, TW(tw_look, .bloom = 1, .tone_map = TW_TONE_FILMIC));
    spawn_sprite(world, 100, 100, .image = tw_image("tiles"), .tint = {3, 2, 1, 0.7f});
}

static void slide(tw_world *world) {
    tw_single(world, tw_transform)->position.x += 40;
}

static void the_same_frame_gives_the_same_bytes(void **state) {
    start(enter_busy, TW_DRAW_SYSTEMS((draw_mist, .into = "first"), show_first));
    step(slide);
    render_at(333, 217, 0.3f);
    tw_pixels first = picture;
    picture = (tw_pixels){0};
    render_at(333, 217, 0.6f);
    assert_memory_not_equal(picture.rgba, first.rgba, 333 * 217 * 4);
    render_at(50, 900, 0.3f);
    render_at(333, 217, 0.3f);
    assert_memory_equal(picture.rgba, first.rgba, 333 * 217 * 4);
    tw_pixels_free(&first);
}

static void a_steady_frame_takes_nothing_from_the_heap(void **state) {
    start(enter_busy, TW_DRAW_SYSTEMS((draw_mist, .into = "first"), show_first));
    uint64_t before = 0;
    for (int frame = 0; frame < 4; frame++) {
        before = tw_allocation_count();
        assert_true(tw_render_to_texture(renderer, scene.game, 64, 36, 1, "photo", NULL));
    }
    assert_int_equal(tw_allocation_count(), before);
}

static void draw_photo(const tw_world *world) {
    tw_draw_image(tw_texture("photo"), tw_xy(100, 0), TW_WHITE);
    draw_veil(world);
}

static void a_frame_drawn_into_a_texture_can_be_shown_even_by_itself(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_photo));
    render();
    assert_near(area_of(0), 64 * 128.0 / 255, 1e-9);
    for (int copies = 2; copies <= 3; copies++) {
        assert_true(tw_render_to_texture(renderer, scene.game, 320, 180, 1, "photo", NULL));
        render();
        assert_near(area_of(0), copies * 64 * 128.0 / 255, 1e-9);
    }
    assert_pixel(204, 4, 0x808080ff);
}

static void two_renderers_can_take_turns_at_one_game(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_photo));
    tw_renderer *other = tw_renderer_create(NULL);
    assert_non_null(other);
    assert_true(tw_render_to_texture(other, scene.game, 320, 180, 1, "photo", NULL));
    tw_renderer_destroy(other);
    render();
    assert_near(area_of(0), 64 * 128.0 / 255, 1e-9);
}

static void any_size_is_drawn_and_one_out_of_range_is_named(void **state) {
    start(enter_busy, NULL);
    render_at(1, 1, 1);
    render_at(16384, 1, 1);
    assert_near(area_of(3), 16384, 0);

    tw_failure failure;
    tw_pixels none;
    assert_false(tw_render_to_pixels(renderer, scene.game, 0, 5, 1, &none, &failure));
    assert_contains(failure.text, "0 by 5");
    assert_null(none.rgba);
    assert_false(tw_render_to_texture(renderer, scene.game, 5, 16385, 1, "big", &failure));
    assert_contains(failure.text, "5 by 16385");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(half_white_is_128_directly_and_through_one_or_two_textures),
        scene_test(a_second_pre_pass_draws_over_the_first),
        scene_test(a_pre_pass_cannot_see_the_last_frame),
        scene_test(alpha_is_255_throughout_over_an_opaque_background),
        scene_test(a_transparent_background_gives_straight_alpha),
        scene_test(nothing_is_drawn_on_the_bars),
        scene_test(only_scene_colours_above_the_threshold_bloom),
        scene_test(bloom_adds_its_share_of_the_excess_light_at_any_size),
        scene_test(tone_maps_follow_their_curves_and_spare_the_interface),
        scene_test(the_same_frame_gives_the_same_bytes),
        scene_test(a_steady_frame_takes_nothing_from_the_heap),
        scene_test(a_frame_drawn_into_a_texture_can_be_shown_even_by_itself),
        scene_test(two_renderers_can_take_turns_at_one_game),
        scene_test(any_size_is_drawn_and_one_out_of_range_is_named),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
