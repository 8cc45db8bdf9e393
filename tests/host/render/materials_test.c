// Games' own shaders, on sprites, shapes and whole scenes.
#include "pictures.h"
#include <math.h>

static tw_entity spawn_shaded(tw_world *world, float x, tw_material material) {
    return tw_spawn(
        world, TW(tw_transform, .position = {x, 0}), TW_FROM(tw_material, &material),
        TW(tw_sprite, .image = tw_image("tiles"), .region = {15, 15, 5, 5}, .pivot = {0, 0}));
}

static tw_material showing(float input) {
    return (tw_material){tw_shader("inputs"), .params = {0.2f, 0, 0, 0.4f, 0, 0, 0.6f, input}};
}

static void enter_inputs(tw_world *world) {
    for (int input = 0; input < 4; input++)
        spawn_shaded(world, (float)input * 32, showing((float)input));
}

static void a_shader_gets_its_parameters_its_place_and_the_time(void **state) {
    start(enter_inputs, NULL);
    for (int i = 0; i < 13; i++)
        step(NULL);
    render_at(320, 200, 0);
    assert_pixel(0, 10, 0x336699ff);
    assert_pixel_near(32 + 1, 10 + 3, 0x4db300ff); // 1.5 / 5, 3.5 / 5
    assert_pixel_near(64, 10, 0x330133ff);         // 64.5 / 320, 0.5 / 180, 12 / 60
    assert_pixel(96, 10, 0x00ff00ff);
    assert_int_equal(tw_renderer_counts(renderer).draw_calls, 4);
}

static void enter_waves(tw_world *world) {
    tw_get(world, spawn_shaded(world, 0, showing(4)), tw_sprite)->size = tw_xy(320, 1);
}

static void a_shaders_sine_and_cosine_are_true(void **state) {
    start(enter_waves, NULL);
    render();
    for (int x = 0; x < 320; x++) {
        double radians = (x + 0.5) / 320 * 50 - 25;
        assert_near(pixel(x, 0)[0], 127.5 + 127.5 * sin(radians), 0.7);
        assert_near(pixel(x, 0)[1], 127.5 + 127.5 * cos(radians), 0.7);
    }
}

static void enter_alike(tw_world *world) {
    for (int i = 0; i < 20; i++)
        tw_get(world, spawn_shaded(world, (float)i * 8, showing(0)), tw_sprite)->layer = i % 3;
}

static void sprites_with_equal_materials_share_a_draw_call(void **state) {
    start(enter_alike, NULL);
    render();
    assert_near(area_of(0), 20 * 25 * 0.2, 1e-9);
    assert_int_equal(tw_renderer_counts(renderer).draw_calls, 1);
}

static void draw_swapped(const tw_world *world) {
    tw_pen_material(&(tw_material){.shader = tw_shader("swap")});
    tw_draw_circle(tw_xy(50, 50), 10, tw_rgba(1, 0, 0, 1));
    tw_pen_material(NULL);
    tw_draw_rect(tw_xywh(0, 0, 4, 4), tw_rgba(1, 0, 0, 1));
}

static void the_pens_material_shades_a_shape_and_keeps_its_edge(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_swapped));
    render();
    assert_near(area_of(2), 314.16, 1);
    assert_near(area_of(0), 16, 0);
}

static void draw_packed(const tw_world *world) {
    tw_pen_material(&(tw_material){.shader = tw_shader("packing")});
    tw_draw_rect(tw_xywh(0, 0, 4, 4), tw_rgba(1, 0, 0, 1));
}

static void a_shader_can_pack_two_numbers_in_one(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_packed));
    render();
    assert_pixel(2, 2, 0x0000ffff);
}

static void enter_night(tw_world *world) {
    tw_spawn(world, TW(tw_look, .clear = {0.4f, 0.4f, 0.4f, 1},
                       .material = {.shader = tw_shader("lit"), .image = tw_texture("light")}));
    tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {1000, 40}));
}

static void draw_light(const tw_world *world) {
    tw_draw_circle(tw_xy(1000, 0), 10, tw_rgba(2, 1, 0, 1));
}

static void draw_label(const tw_world *world) {
    tw_draw_rect(tw_xywh(0, 0, 4, 4), TW_WHITE);
}

static void a_scene_shader_can_light_the_scene_from_a_pre_pass(void **state) {
    start(enter_night,
          TW_DRAW_SYSTEMS((draw_light, .into = "light"), (draw_label, .space = TW_SCREEN)));
    render_at(640, 360, 1);
    assert_pixel_near(320, 100, 0xcc6600ff);
    assert_pixel(320, 260, 0x000000ff); // Opaque like the background, though the shader gave 0.
    assert_pixel(1, 1, 0xffffffff);
}

static void enter_minimap(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .background = TW_BLUE), TW(tw_transform));
    tw_spawn(world, TW(tw_transform),
             TW(tw_camera, .zoom = 0.1f, .viewport = {0.25f, 0.25f, 0.25f, 0.25f}, .order = 1,
                .background = TW_BLACK));
}

static void draw_lamp(const tw_world *world) {
    tw_draw_circle(tw_xy(0, 0), 100, tw_rgba(0.2f, 0, 0, 1));
}

static void show_light(const tw_world *world) {
    tw_draw_image(tw_texture("light"), tw_xy(0, 0), TW_WHITE);
}

static void a_cameras_background_hides_others_lights_but_is_not_in_a_pre_pass(void **state) {
    start(enter_minimap, TW_DRAW_SYSTEMS((draw_lamp, .into = "light", .clear = TW_RGB(0x808080)),
                                         (show_light, .space = TW_SCREEN)));
    render();
    assert_pixel(2, 2, 0x808080ff);
    assert_pixel(120, 67, 0x330000ff); // The minimap's own view of the lamp.
    assert_pixel(159, 89, 0x808080ff);
    assert_pixel(80, 45, 0x808080ff);
    const int around[][2] = {{160, 89}, {159, 90}, {150, 44}, {79, 89}};
    for (int i = 0; i < TW_COUNT(around); i++)
        assert_pixel(around[i][0], around[i][1], 0x330000ff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_shader_gets_its_parameters_its_place_and_the_time),
        scene_test(a_shaders_sine_and_cosine_are_true),
        scene_test(sprites_with_equal_materials_share_a_draw_call),
        scene_test(the_pens_material_shades_a_shape_and_keeps_its_edge),
        scene_test(a_shader_can_pack_two_numbers_in_one),
        scene_test(a_scene_shader_can_light_the_scene_from_a_pre_pass),
        scene_test(a_cameras_background_hides_others_lights_but_is_not_in_a_pre_pass),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
