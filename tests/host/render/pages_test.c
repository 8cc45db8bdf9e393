// An image called "SEED WIDTH HEIGHT" is noise. One too big to be packed, whose noise repeats at
// the small one's size, shows what the small one must look like.
#include "pictures.h"

#include "sim/assets/images.h"
#include "sim/game/game.h"
#include <stdio.h>

enum {
    IMAGE_COUNT = 200,
    BIG = 540,
};

static tw_image_id noise(int seed, int width, int height, bool is_big) {
    char name[64];
    (void)snprintf(name, sizeof name, "%d %d %d %d", seed, width, height, is_big);
    return tw_image(name);
}

static uint32_t noise_at(int seed, int x, int y) {
    uint32_t bits = ((uint32_t)seed * 7919 + (uint32_t)(y * 613 + x) + 1) * 2654435761U;
    return (bits ^ bits >> 15) * 2246822519U | 255;
}

static const char *replacement; ///< Loaded in place of any image.

static bool load_noise(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    name = replacement ? replacement : name;
    int numbers[4];
    for (int i = 0; i < 4; i++)
        numbers[i] = (int)strtol(name, (char **)&name, 10);
    int seed = numbers[0], width = numbers[1], height = numbers[2];
    *pixels = tw_pixels_make(numbers[3] ? BIG / width * width : width, height);
    for (int i = 0; i < pixels->width * height * 4; i++)
        pixels->rgba[i] =
            (uint8_t)(noise_at(seed, i / 4 % pixels->width % width, i / 4 / pixels->width) >>
                      (24 - i % 4 * 8));
    return true;
}

static void start_with_noise(change_fn *enter) {
    static const tw_system systems[] = {{.name = "change", .run = run_change}, {0}};
    static const tw_host host = {.load_image = load_noise};
    end_scene(NULL);
    scene.desc = (tw_scene_desc){.enter = enter, .systems = systems};
    tw_game_desc desc = {.scene = &scene.desc, .log = keep_in(&scene.log)};
    scene.game = tw_game_create(&desc, &(tw_run_desc){.host = &host}, NULL);
    assert_non_null(scene.game);
}

static void enter_grid(tw_world *world) {
    for (int i = 0; i < IMAGE_COUNT; i++) {
        int row = i / 20;
        spawn_sprite(world, (float)(i % 20 * 16), (float)(row * 16),
                     .image = noise(i, 1 + i % 16, 1 + i % 13, false), .pivot = {0, 0});
    }
    spawn_sprite(world, 300, 170, .size = {4, 4});
}

static void expect_noise(int left, int top, int seed, int width, int height) {
    for (int i = 0; i < width * height; i++)
        assert_pixel(left + i % width, top + i / width, noise_at(seed, i % width, i / width));
}

static void expect_grid(int first) {
    for (int i = first; i < IMAGE_COUNT; i++)
        expect_noise(i % 20 * 16, i / 20 * 16, i, 1 + i % 16, 1 + i % 13);
}

static void two_hundred_images_are_one_draw_call_and_are_sent_once(void **state) {
    start_with_noise(enter_grid);
    render();
    expect_grid(0);
    assert_int_equal(tw_renderer_counts(renderer).draw_calls, 1);
    assert_in_range(tw_renderer_counts(renderer).uploaded_pixels, 1, 100000);
    render();
    assert_int_equal(tw_renderer_counts(renderer).uploaded_pixels, 0);
}

static bool is_big, has_material;
static tw_filter filter;

static void enter_medley(tw_world *world) {
    // These push the others far into the page, where floats are coarsest.
    for (int i = 0; i < 9 && !is_big; i++)
        spawn_sprite(world, -999, 0, .image = noise(i, 500, 500 * (i % 3 == 0) + 9, false));
    const float zooms[] = {0.3f, 1, 1.075f, 1.5f, 3, 7.3f};
    for (int i = 0; i < 60; i++) {
        int width = 3 + i % 7, height = 2 + i % 5, row = i / 10;
        const tw_rect regions[] = {{0, 0, (float)width, (float)height},
                                   {1, 1, (float)width - 1, 1},
                                   {0, 0, 0.25f, 0.5f},
                                   {-2, -1, 11, 6},
                                   {(float)width, 0, -(float)width, (float)height}};
        float zoom = zooms[i % 6];
        tw_entity entity = tw_spawn(
            world,
            TW(tw_transform, .position = {(float)(i % 10) * 31.0625f + 16, (float)row * 28.5f + 16},
               .angle = (float)(i % 4) * 0.37f, .scale = {zoom, zoom}),
            TW(tw_sprite, .image = noise(i, width, height, is_big), .region = regions[i % 5],
               .size = {(float)width, (float)height}, .filter = filter, .flip_y = i % 7 == 0));
        if (has_material)
            tw_add(world, entity,
                   TW(tw_material, .shader = tw_shader("inputs"), .params = {[7] = 3}));
    }
}

static void packed_images_look_exactly_as_unpacked_ones_do(void **state) {
    for (int round = 0; round < 4; round++) {
        filter = round % 2 ? TW_FILTER_LINEAR : TW_FILTER_NEAREST;
        has_material = round / 2;
        is_big = true;
        start_with_noise(enter_medley);
        render();
        assert_int_equal(tw_renderer_counts(renderer).draw_calls, 60);
        assert_true(area_of(0) > 3000);
        tw_pixels unpacked = picture;
        picture = (tw_pixels){0};

        is_big = false;
        start_with_noise(enter_medley);
        render();
        assert_true(tw_renderer_counts(renderer).draw_calls < 30);
        int differences = 0;
        for (int i = 0; i < 320 * 180 * 4; i++)
            differences += picture.rgba[i] != unpacked.rgba[i];
        tw_pixels_free(&unpacked);
        assert_int_equal(differences, 0);
    }
}

static void replace_first(int seed, int width, int height) {
    char name[64];
    (void)snprintf(name, sizeof name, "%d %d %d 0", seed, width, height);
    replacement = name;
    tw_game_select(scene.game);
    assert_true(tw_images_reload(tw_game_assets(scene.game), noise(0, 1, 1, false)));
    assert_contains(scene.log.text, "reloaded the image");
    scene.log = (kept_log){0};
    replacement = NULL;
    render();
}

static void only_the_image_that_changed_is_sent_again(void **state) {
    start_with_noise(enter_grid);
    render();
    for (int seed = 500; seed < 502; seed++) {
        replace_first(seed, 14, 10);
        assert_int_equal(tw_renderer_counts(renderer).uploaded_pixels, 16 * 12);
        expect_noise(0, 0, seed, 14, 10);
        expect_grid(1);
    }
    replace_first(502, BIG, 3);
    expect_noise(0, 0, 502, 16, 3);
    assert_int_equal(tw_renderer_counts(renderer).draw_calls, 2);
}

static int level;
static tw_entity backdrop;

static void next_level(tw_world *world) {
    tw_sprite *sprite = tw_get(world, backdrop, tw_sprite);
    tw_image_release(sprite->image);
    sprite->image = noise(++level, 512, 512, false);
}

static void enter_level(tw_world *world) {
    level = 0;
    backdrop = spawn_sprite(world, 0, 0, .image = noise(0, 512, 512, false), .pivot = {0, 0});
    spawn_sprite(world, 50, 0, .image = noise(99, 8, 8, false), .pivot = {0, 0}, .layer = 1);
}

static void the_room_of_released_images_is_used_again(void **state) {
    start_with_noise(enter_level);
    for (int i = 0; i < 11; i++) { // Nine would fill a page.
        step(next_level);
        render();
        expect_noise(0, 0, level, 50, 20);
        expect_noise(50, 0, 99, 8, 8);
        assert_int_equal(tw_renderer_counts(renderer).draw_calls, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(two_hundred_images_are_one_draw_call_and_are_sent_once),
        scene_test(packed_images_look_exactly_as_unpacked_ones_do),
        scene_test(only_the_image_that_changed_is_sent_again),
        scene_test(the_room_of_released_images_is_used_again),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
