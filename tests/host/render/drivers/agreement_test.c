// Random scenes on two drivers, whose pictures must pass for each other in a `frame` check. The
// second is SwiftShader, or with the argument "gl" the GL back end.
#include "host/render/pictures.h"
#include "host/render/renderer.h"
#include <SDL3/SDL_stdinc.h>
#include <tickwork/record/walk.h>

static tw_renderer *second;
static tw_graphics_api second_api = TW_API_GPU;
static uint64_t seed;

static int open_both(void **state) {
    if (open_gpu(state) != 0)
        return -1;
    SDL_setenv_unsafe("VK_DRIVER_FILES", SWIFTSHADER, 1);
    SDL_setenv_unsafe("VK_ICD_FILENAMES", SWIFTSHADER, 1);
    second = tw_renderer_open(&(tw_renderer_desc){.api = second_api}, NULL);
    return second ? 0 : -1;
}

static int close_both(void **state) {
    tw_renderer_destroy(second);
    return close_gpu(state);
}

static void assert_drivers_agree(int width, int height) {
    tw_pixels other;
    tw_failure failure;
    tw_renderer_blend_precisely(renderer, true);
    tw_renderer_blend_precisely(second, true);
    render_at(width, height, 1);
    assert_true(area_of(0) > 100);
    assert_true(tw_render_to_pixels(second, scene.game, width, height, 1, &other, NULL));
    tw_frame_check usual = {.area = {0, 0, (float)width, (float)height}, .levels = 3};
    bool matches = tw_frame_matches(&usual, &picture, &other, NULL, &failure);
    tw_pixels_free(&other);
    if (!matches)
        fail_msg("seed %d at %dx%d: %s", (int)seed, width, height, failure.text);
}

// Half of them are whole quarters, which make ties.
static float pick(tw_random *random, float low, float high) {
    float number = tw_random_float(random, low, high);
    return tw_random_int(random, 0, 1) ? tw_round(number * 4) / 4 : number;
}

static tw_vec2 pick_point(tw_random *random) {
    float x = pick(random, -10, 170);
    return tw_xy(x, pick(random, -10, 100));
}

static void draw_sprite(tw_random *random, tw_vec2 at, tw_color color) {
    static const char *const images[] = {"tiles", "corners", "stripes", "ramp"};
    tw_sprite sprite = TW_MAKE(tw_sprite, .tint = color);
    sprite.image = tw_image(images[tw_random_int(random, 0, 3)]);
    sprite.filter = (tw_filter)tw_random_int(random, TW_FILTER_NEAREST, TW_FILTER_LINEAR);
    sprite.flip_x = tw_random_int(random, 0, 1);
    sprite.size.x = pick(random, 1, 40);
    sprite.size.y = pick(random, 1, 20);
    if (tw_random_int(random, 0, 3) == 0)
        sprite.region = tw_xywh(-3, 0.5f, 12, 5);
    float angle = tw_random_int(random, 0, 1) ? pick(random, 0, 2) * TW_PI : 0;
    tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = at, .angle = angle));
}

static void draw_jumble(const tw_world *world) {
    tw_random random = tw_random_make(seed);
    tw_material bands = {.shader = tw_shader("bands"), .image = tw_image("tiles")};
    for (int i = 0; i < 60; i++) {
        tw_color color = tw_hex((uint32_t)tw_random_int(&random, 0x404040, 0xffffff));
        color.a = i % 3 ? 1 : 0.6f;
        tw_vec2 points[3];
        for (int j = 0; j < 3; j++)
            points[j] = pick_point(&random);
        float size = pick(&random, 0.3f, 8);
        tw_pen_material(i % 24 == 7 ? &bands : NULL);
        switch (i % 12) {
        case 0: tw_draw_polygon(points, 3, color); break;
        case 1: tw_draw_polygon_outline(points, 3, size, color); break;
        case 2: tw_draw_line(points[0], points[1], size, color); break;
        case 3: tw_draw_circle_outline(points[0], 3 * size, size, color); break;
        case 4: tw_draw_rect(tw_xywh(points[0].x, points[0].y, 20, size), color); break;
        case 5: tw_draw_text(points[0], 8 + size, color, "Coins 871"); break;
        default: draw_sprite(&random, points[0], color);
        }
    }
}

static void enter_camera(tw_world *world) {
    tw_random random = tw_random_make(seed);
    tw_spawn(world, TW(tw_camera, .zoom = pick(&random, 1, 2)),
             TW(tw_transform, .position = {80.3f, 45.5f}, .angle = seed % 4 == 2 ? 0.4f : 0));
    tw_spawn(world, TW(tw_look, .bloom = (float)(seed % 3 == 0), .bloom_threshold = 0.7f));
}

static void sprites_shapes_text_and_shaders_look_the_same(void **state) {
    static const int sizes[][2] = {{160, 90}, {320, 180}, {251, 170}};
    for (seed = 1; seed <= 12; seed++) {
        start_on((tw_screen_desc){.width = 160}, enter_camera,
                 TW_DRAW_SYSTEMS((draw_jumble, .space = seed % 2 ? TW_SCREEN : TW_WORLD)));
        assert_drivers_agree(sizes[seed % 3][0], sizes[seed % 3][1]);
    }
}

// Each pixel of the middle is under dozens of faint discs, so rounding can add up.
static void draw_smoke(const tw_world *world) {
    tw_random random = tw_random_make(seed);
    tw_pen_blend(seed & 2 ? TW_BLEND_ADD : TW_BLEND_NORMAL);
    for (int i = 0; i < 80; i++)
        tw_draw_circle(tw_random_in_circle(&random, tw_xy(80, 45), 20), 20,
                       tw_rgba(1, 0.8f, 0.5f, tw_random_float(&random, 0.005f, 0.03f)));
}

static void deep_translucency_looks_the_same(void **state) {
    for (seed = 0; seed < 4; seed++) {
        start_on((tw_screen_desc){.width = 160}, NULL,
                 TW_DRAW_SYSTEMS((draw_smoke, .space = seed & 1 ? TW_SCREEN : TW_WORLD)));
        assert_drivers_agree(160, 90);
    }
}

static void draw_haze(const tw_world *world) {
    for (int i = 0; i < 400; i++)
        tw_draw_rect(tw_xywh((float)i * 0.3f, 30, 160, 30), tw_rgba(1, 0.8f, 0.5f, 0.006f));
}

static void hundreds_of_faint_layers_look_the_same(void **state) {
    start_on((tw_screen_desc){.width = 160}, NULL, TW_DRAW_SYSTEMS(draw_haze));
    assert_drivers_agree(160, 90);
}

static void enter_blast(tw_world *world) {
    tw_spawn(world, TW(tw_look, .bloom = 3));
}

// Light adds up to dozens of times white, and the bloom spreads any difference in that.
static void draw_blast(const tw_world *world) {
    tw_random random = tw_random_make(1);
    tw_pen_blend(TW_BLEND_ADD);
    for (int i = 0; i < 1000; i++)
        tw_draw_circle(tw_random_in_circle(&random, tw_xy(80, 45), 4), 3,
                       tw_rgba(1, 0.8f, 0.5f, tw_random_float(&random, 0.01f, 0.05f)));
}

static void the_glow_of_many_sparks_looks_the_same(void **state) {
    start_on((tw_screen_desc){.width = 160}, enter_blast, TW_DRAW_SYSTEMS(draw_blast));
    assert_drivers_agree(160, 90);
}

int main(int argc, char **argv) {
    if (argc > 1 && !tw_graphics_api_parse("the argument", argv[1], &second_api, NULL))
        return 2;
    const struct CMUnitTest tests[] = {
        scene_test(sprites_shapes_text_and_shaders_look_the_same),
        scene_test(deep_translucency_looks_the_same),
        scene_test(hundreds_of_faint_layers_look_the_same),
        scene_test(the_glow_of_many_sparks_looks_the_same),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}
