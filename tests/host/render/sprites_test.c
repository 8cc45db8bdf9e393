// Sprites as pixels: their regions, filters and blends.
#include "pictures.h"

static tw_filter filter;
static tw_vec2 camera_position;
static float zoom;

static void enter_tiles(tw_world *world) {
    tw_spawn(world, TW(tw_camera), TW(tw_transform));
    tw_spawn(world, TW(tw_look, .clear = {1, 0, 0, 1}));
    for (int origin = 0; origin <= 10000; origin += 10000)
        for (int y = -48; y <= 48; y += 16)
            for (int x = -48; x <= 48; x += 16)
                spawn_sprite(world, (float)(origin + x), (float)(origin + y),
                             .image = tw_image("tiles"), .region = {16, 16, 16, 16},
                             .filter = filter, .flip_x = x == 0);
}

static void aim_camera(tw_world *world) {
    tw_single(world, tw_camera)->zoom = zoom;
    tw_teleport(world, tw_first(world, tw_camera), camera_position);
}

static void assert_all_green_from(float origin) {
    for (int move = 0; move < 16; move++) {
        camera_position = tw_xy(origin + (float)move / 16, origin - (float)(move * 5 % 16) / 16);
        step(aim_camera);
        render_at(64, 36, 1);
        for (int i = 0; i < 64 * 36; i++)
            assert_pixel(i % 64, i / 64, 0x00ff00ff);
    }
}

static void tiles_show_neither_seams_nor_their_neighbours_in_the_atlas(void **state) {
    const float zooms[] = {1, 1.075f, 1.5f, 3};
    for (filter = TW_FILTER_NEAREST; filter <= TW_FILTER_LINEAR; filter++) {
        start_on((tw_screen_desc){.width = 64}, enter_tiles, NULL);
        for (int i = 0; i < TW_COUNT(zooms); i++) {
            zoom = zooms[i];
            assert_all_green_from(0);
            assert_all_green_from(10000);
        }
    }
}

static void enter_ramp(tw_world *world) {
    spawn_sprite(world, 0, 0, .image = tw_image("ramp"), .pivot = {0, 0}, .filter = filter);
}

static void draw_ramp(const tw_world *world) {
    tw_draw_image(tw_image("ramp"), tw_xy(0, 1), TW_WHITE);
}

static void every_opaque_texel_reaches_the_screen_unchanged(void **state) {
    for (filter = TW_FILTER_NEAREST; filter <= TW_FILTER_LINEAR; filter++) {
        start(enter_ramp, TW_DRAW_SYSTEMS((draw_ramp, .space = TW_SCREEN)));
        render();
        for (int x = 0; x < 256; x++) {
            assert_pixel(x, 0, texel_of("ramp", x, 0));
            assert_pixel(x, 1, texel_of("ramp", x, 0));
        }
    }
}

static void add_bloom(tw_world *world) {
    tw_spawn(world, TW(tw_look, .bloom = 1));
}

static void bloom_leaves_every_texel_unchanged_where_nothing_glows(void **state) {
    filter = TW_FILTER_NEAREST;
    start(enter_ramp, NULL);
    step(add_bloom);
    render();
    for (int x = 0; x < 256; x++)
        assert_pixel(x, 0, texel_of("ramp", x, 0));
}

static void enter_greys(tw_world *world) {
    tw_spawn(world, TW(tw_look, .clear = tw_hex(0x808080)));
    spawn_sprite(world, 20, 10, .size = {40, 20}, .tint = TW_RED);
    spawn_sprite(world, 10, 10, .image = tw_image("grey"));
    spawn_sprite(world, 30, 10, .size = {8, 8}, .tint = tw_hex(0x808080));
}

static void grey_is_128_as_a_texture_a_tint_and_the_background(void **state) {
    start(enter_greys, NULL);
    render();
    assert_pixel(10, 10, 0x808080ff);
    assert_pixel(30, 10, 0x808080ff);
    assert_pixel(99, 99, 0x808080ff);
}

static void enter_corners(tw_world *world) {
    tw_image_id corners = tw_image("corners");
    spawn_sprite(world, 10, 10, .image = corners);
    spawn_sprite(world, 20, 10, .image = corners, .flip_x = true);
    spawn_sprite(world, 30, 10, .image = corners, .flip_y = true);
    tw_spawn(world, TW(tw_sprite, .image = corners),
             TW(tw_transform, .position = {40, 10}, .angle = TW_PI / 2));
    spawn_sprite(world, 50, 10, .image = corners, .region = {1, 0, 4, 2}, .pivot = {0, 0});
}

static void images_are_upright_and_flip_turn_and_repeat(void **state) {
    start(enter_corners, NULL);
    render();
    assert_pixel(9, 9, 0xff0000ff);
    assert_pixel(10, 9, 0x00ff00ff);
    assert_pixel(9, 10, 0x0000ffff);
    assert_pixel(20, 9, 0xff0000ff);
    assert_pixel(29, 10, 0xff0000ff);
    assert_pixel(40, 9, 0xff0000ff);
    assert_pixel(40, 10, 0x00ff00ff);
    assert_pixel(51, 10, 0xff0000ff);
    assert_pixel(52, 10, 0x00ff00ff);
}

static void enter_between_pixels(tw_world *world) {
    for (int i = 0; i < 30; i++)
        spawn_sprite(world, (float)(10 * i + 5), 10.5f, .image = tw_image("stripes"),
                     .flip_x = i % 2);
}

static void a_sprite_half_a_pixel_off_shows_each_texel_once(void **state) {
    start(enter_between_pixels, NULL);
    render();
    for (int i = 0; i < 30; i++)
        for (int x = 0; x < 7; x++)
            assert_pixel(10 * i + 1 + x, 10, texel_of("stripes", x, 0));
}

static void enter_stretched(tw_world *world) {
    spawn_sprite(world, 0, 0, .image = tw_image("stripes"), .size = {35, 4}, .pivot = {0, 0});
}

static void the_screen_chooses_the_filter_of_sprites_that_name_none(void **state) {
    start(enter_stretched, NULL);
    render();
    assert_pixel(3, 1, 0xff0000ff);
    start_on((tw_screen_desc){.filter = TW_FILTER_LINEAR}, enter_stretched, NULL);
    render();
    assert_pixel_near(3, 1, 0xcc0033ff);
}

static void enter_blends(tw_world *world) {
    tw_spawn(world, TW(tw_look, .clear = {0.4f, 0.4f, 0.4f, 1}));
    for (tw_blend blend = TW_BLEND_NORMAL; blend <= TW_BLEND_SCREEN; blend++)
        spawn_sprite(world, (float)blend * 10 + 5, 5, .size = {8, 8}, .tint = {1, 0.5f, 0, 0.5f},
                     .blend = blend);
}

static void each_blend_follows_its_formula(void **state) {
    start(enter_blends, NULL);
    render();
    assert_pixel_near(5, 5, 0xb37333ff);  // 0.7, 0.45, 0.2
    assert_pixel_near(15, 5, 0xe6a666ff); // 0.9, 0.65, 0.4
    assert_pixel_near(25, 5, 0x664d33ff); // 0.4, 0.3, 0.2
    assert_pixel_near(35, 5, 0xb38c66ff); // 0.7, 0.55, 0.4
}

static void enter_split(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .viewport = {0, 0, 0.5f, 1}, .max_layer = 0), TW(tw_transform));
    tw_spawn(world,
             TW(tw_camera, .viewport = {0.5f, 0, 0.5f, 1}, .zoom = 2, .background = TW_WHITE),
             TW(tw_transform, .angle = TW_PI / 2));
    spawn_sprite(world, 0, 0, .size = {1000, 10}, .tint = {1, 0, 0, 1});
    spawn_sprite(world, 20, 0, .size = {2, 2}, .tint = {0, 0, 1, 1}, .layer = 1);
}

static void each_camera_shows_its_layers_in_its_viewport(void **state) {
    start(enter_split, NULL);
    render();
    assert_pixel(159, 90, 0xff0000ff);
    assert_pixel(100, 90, 0xff0000ff);
    assert_pixel(159, 20, 0x000000ff);
    assert_pixel(160, 90, 0xffffffff);
    assert_pixel(249, 0, 0xff0000ff);
    assert_pixel(250, 0, 0xffffffff);
    assert_pixel(240, 50, 0x0000ffff);
}

static void enter_changing(tw_world *world) {
    spawn_sprite(world, 4, 4, .image = tw_image("changing"));
}

static void release(tw_world *world) {
    tw_image_release(tw_image("changing"));
}

static void an_image_is_sent_once_and_again_after_a_release(void **state) {
    start(enter_changing, NULL);
    render();
    step(NULL);
    render();
    assert_pixel(4, 4, 0xff0000ff);
    step(release);
    render();
    assert_pixel(4, 4, 0x0000ffff);
}

static void enter_crowd(tw_world *world) {
    for (int i = 0; i < 100000; i++) {
        int row = i / 400;
        spawn_sprite(world, (float)(i % 400), (float)row, .image = tw_image("corners"),
                     .region = {0, 0, 1, 1}, .pivot = {0, 0}, .layer = i % 8);
    }
}

static void a_hundred_thousand_sprites_all_arrive_in_one_draw_call(void **state) {
    start_on((tw_screen_desc){.width = 400, .height = 250}, enter_crowd, NULL);
    // The first frame finds the renderer's buffer too small, and the second is written into it.
    for (int frame = 0; frame < 2; frame++) {
        render_at(400, 250, 1);
        assert_near(area_of(0), 100000, 0);
    }
    assert_int_equal(tw_renderer_counts(renderer).draw_calls, 1);
    assert_int_equal(tw_renderer_counts(renderer).instances, 100000);
}

static int stack_height;

// Only the last of the top layer is red, and each of the others has a pixel of its own as well.
static void draw_stacks(const tw_world *world) {
    for (int i = 0; i < 3 * stack_height; i++) {
        int row = 1 + i / 320;
        tw_sprite sprite = TW_MAKE(tw_sprite, .size = {1, 1}, .pivot = {0, 0}, .layer = -(i % 3),
                                   .tint = tw_hex(i == 3 * stack_height - 3 ? 0xff0000 : 0x00ff00));
        tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = {0, 0}));
        sprite.tint = tw_hex(0x0000ff);
        tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = {(float)(i % 320), (float)row}));
    }
}

static void layers_keep_their_order_as_they_outgrow_the_buffer(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_stacks));
    const int heights[] = {1, 64, 65, 65, 700, 700, 3000, 3001, 10};
    for (int i = 0; i < TW_COUNT(heights); i++) {
        stack_height = heights[i];
        render();
        assert_pixel(0, 0, 0xff0000ff);
        assert_near(area_of(2), 3 * stack_height, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(tiles_show_neither_seams_nor_their_neighbours_in_the_atlas),
        scene_test(every_opaque_texel_reaches_the_screen_unchanged),
        scene_test(bloom_leaves_every_texel_unchanged_where_nothing_glows),
        scene_test(grey_is_128_as_a_texture_a_tint_and_the_background),
        scene_test(images_are_upright_and_flip_turn_and_repeat),
        scene_test(a_sprite_half_a_pixel_off_shows_each_texel_once),
        scene_test(the_screen_chooses_the_filter_of_sprites_that_name_none),
        scene_test(each_blend_follows_its_formula),
        scene_test(each_camera_shows_its_layers_in_its_viewport),
        scene_test(an_image_is_sent_once_and_again_after_a_release),
        scene_test(layers_keep_their_order_as_they_outgrow_the_buffer),
        scene_test(a_hundred_thousand_sprites_all_arrive_in_one_draw_call),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
