// The passes, on a back end that only records them. Each test ends by checking that the renderer
// has freed all that it made.
#include "host/render/renderer.h"
#include "recorder.h"
#include "sim/draw/scene.h"

static tw_renderer *renderer;
static tw_shader_desc wavy = {.name = "wavy"};

static int open_renderer(void **state) {
    tw_shader_register(&wavy);
    renderer = tw_renderer_create_on(open_recorder());
    return 0;
}

static int close_renderer(void **state) {
    tw_renderer_destroy(renderer);
    assert_true(gpu.is_destroyed);
    return end_scene(state);
}

static void prepare(void) {
    assert_true(tw_renderer_prepare(renderer, scene.game, 320, 180, 1, NULL));
}

static const char *present(void) {
    assert_int_equal(tw_renderer_present(renderer, NULL), TW_PRESENTED);
    return gpu.frame;
}

static const char *show(void) {
    prepare();
    return present();
}

static void enter_sprite(tw_world *world) {
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"));
}

static void enter_everything(tw_world *world) {
    enter_sprite(world);
    tw_spawn(world, TW(tw_look, .bloom = 1, .tone_map = TW_TONE_FILMIC,
                       .material = {.shader = tw_shader("wavy"), .image = tw_texture("sign")}));
}

static void draw_box(const tw_world *world) {
    tw_draw_rect(tw_xywh(0, 0, 8, 8), TW_RED);
}

static const tw_draw_system hud[] = {{"hud", draw_box, .space = TW_SCREEN}, {0}};
static const tw_draw_system sign_and_hud[] = {
    {"hud", draw_box, .space = TW_SCREEN},
    {"sign", draw_box, .into = "sign", .width = 64, .height = 16},
    {"more", draw_box, .into = "sign", .width = 64, .height = 16},
    {0}};

static void a_plain_frame_is_a_scene_and_its_copy(void **state) {
    start(enter_sprite, NULL);
    assert_string_equal(show(), "half 320x180 clear: sprite\n"
                                "window 320x180 clear: copy\n");
    tw_renderer_blend_precisely(renderer, true);
    assert_contains(show(), "float 320x180 clear: sprite\n");
}

static void the_order_is_prepasses_scene_shader_bloom_tone_map_interface(void **state) {
    start(enter_everything, sign_and_hud);
    assert_string_equal(show(), "half 64x16 clear: shape\n"
                                "half 64x16 load: shape\n"
                                "half 320x180 clear: sprite\n"
                                "half 320x180 clear: wavy\n"
                                "half 320x180 discard: bright\n"
                                "half 160x90 discard: blur\n"
                                "half 80x45 discard: blur\n"
                                "half 40x23 discard: blur\n"
                                "half 20x12 discard: blur\n"
                                "half 40x23 load: blur\n"
                                "half 80x45 load: blur\n"
                                "half 160x90 load: blur\n"
                                "half 320x180 discard: blur\n"
                                "window 320x180 clear: tone_filmic shape\n");
}

TW_SCENE(Menu, .draw = hud);

static void open_menu(tw_world *world) {
    tw_present("Menu");
}

static void a_subscene_is_drawn_over_the_finished_picture(void **state) {
    start(enter_sprite, NULL);
    step(open_menu);
    assert_string_equal(show(), "half 320x180 clear: sprite\n"
                                "window 320x180 clear: copy\n"
                                "half 320x180 clear:\n"
                                "window 320x180 load: copy shape\n");
}

static void fade_to_menu(tw_world *world) {
    tw_change_scene("Menu", .transition = {TW_CROSS_FADE, .seconds = 0.1f});
}

static void a_transition_has_two_more_targets_only_while_it_lasts(void **state) {
    start(enter_sprite, NULL);
    step(fade_to_menu);
    assert_string_equal(show(), "half 320x180 clear: sprite\n"
                                "display 320x180 clear: copy\n"
                                "half 320x180 clear:\n"
                                "display 320x180 clear: copy shape\n"
                                "window 320x180 clear: sprite sprite\n");
    int during = gpu.alive;
    for (int i = 0; i < 7; i++)
        step(NULL);
    show();
    assert_int_equal(gpu.alive, during - 2);
}

static void a_window_that_has_changed_size_gets_the_frame_stretched(void **state) {
    start(enter_sprite, NULL);
    prepare();
    gpu.window.width = 400;
    assert_string_equal(present(), "half 320x180 clear: sprite\n"
                                   "display 320x180 clear: copy\n"
                                   "window 400x180 discard: stretch\n");
}

static void a_minimised_window_gets_an_empty_frame(void **state) {
    start(enter_sprite, NULL);
    prepare();
    gpu.window.object = NULL;
    assert_int_equal(tw_renderer_present(renderer, NULL), TW_PRESENT_SKIPPED);
    assert_string_equal(gpu.frame, "");
}

static void an_overlay_is_drawn_last_and_a_frame_outlives_its_games(void **state) {
    start(enter_sprite, NULL);
    prepare();
    const tw_scene_desc only_hud = {.draw = hud};
    tw_game *panels = tw_game_create(&(tw_game_desc){.scene = &only_hud}, NULL, NULL);
    assert_true(
        tw_renderer_prepare_overlay(renderer, tw_xywh(0, 0, 160, 90), panels, 320, 180, NULL));
    tw_game_destroy(panels);
    end_scene(NULL);
    assert_string_equal(present(), "half 320x180 clear: sprite\n"
                                   "display 320x180 clear: copy\n"
                                   "window 160x90 clear: stretch\n"
                                   "window 320x180 load: shape\n");
}

static void a_steady_frame_makes_nothing_and_a_new_game_leaves_nothing_behind(void **state) {
    start(enter_everything, sign_and_hud);
    show();
    int made = gpu.made, alive = gpu.alive, pipeline_count = gpu.pipeline_count;
    show();
    assert_int_equal(gpu.made, made);
    start(enter_everything, sign_and_hud);
    show();
    assert_true(gpu.made > made);
    assert_int_equal(gpu.alive, alive);
    assert_int_equal(gpu.pipeline_count, pipeline_count);
}

enum {
    CROWD = 20000
};

// Two layers, which fill in turns. Each sprite's red is its place in the order of drawing.
static void enter_crowd(tw_world *world) {
    for (int i = 0; i < CROWD; i++) {
        int place = i / 2 + i % 2 * (CROWD / 2);
        spawn_sprite(world, 9, 9, .size = {1, 1}, .layer = i % 2, .tint = {(float)place, 0, 0, 1});
    }
}

static int quads_found_mapped;

static void count_mapped_quads(const tw_world *world) {
    quads_found_mapped = 0;
    for (int i = 0; gpu.mapped && i < CROWD; i++)
        quads_found_mapped += gpu.mapped[i].color.a == 1;
}

static void large_layers_go_straight_into_mapped_memory_and_upload_in_order(void **state) {
    start(enter_crowd, TW_DRAW_SYSTEMS(count_mapped_quads));
    show(); // The first frame finds how large a buffer is needed.
    memset(gpu.mapped, 0, CROWD * sizeof(tw_quad));
    show();
    assert_true(quads_found_mapped > CROWD / 2);
    assert_true(gpu.range_count > 2);
    for (int i = 0; i < CROWD; i++)
        assert_near(gpu.quads[i].color.r, i, 0);
}

static void whichever_call_fails_the_reason_is_given_and_the_next_frame_is_whole(void **state) {
    char whole[sizeof gpu.frame] = "";
    int failures = 0;
    for (int nth = 0; nth == 0 || gpu.calls_to_fail < 0; nth++) {
        close_renderer(NULL);
        open_renderer(NULL);
        start(enter_everything, sign_and_hud);
        step(fade_to_menu);
        gpu.calls_to_fail = nth;
        tw_pixels pixels;
        tw_failure failure = {0};
        bool is_drawn = tw_render_to_pixels(renderer, scene.game, 320, 180, 1, &pixels, &failure);
        tw_pixels_free(&pixels);
        if (nth == 0)
            memcpy(whole, gpu.frame, sizeof whole);
        if (nth == 0 || gpu.calls_to_fail > 0)
            continue;
        failures++;
        assert_false(is_drawn);
        assert_contains(failure.text, "it was told not to");
        assert_true(tw_render_to_pixels(renderer, scene.game, 320, 180, 1, &pixels, NULL));
        tw_pixels_free(&pixels);
        assert_string_equal(gpu.frame, whole);
    }
    assert_true(failures > 20);
}

#define recorded_test(test) cmocka_unit_test_setup_teardown(test, open_renderer, close_renderer)

int main(void) {
    const struct CMUnitTest tests[] = {
        recorded_test(a_plain_frame_is_a_scene_and_its_copy),
        recorded_test(the_order_is_prepasses_scene_shader_bloom_tone_map_interface),
        recorded_test(a_subscene_is_drawn_over_the_finished_picture),
        recorded_test(a_transition_has_two_more_targets_only_while_it_lasts),
        recorded_test(a_window_that_has_changed_size_gets_the_frame_stretched),
        recorded_test(a_minimised_window_gets_an_empty_frame),
        recorded_test(an_overlay_is_drawn_last_and_a_frame_outlives_its_games),
        recorded_test(a_steady_frame_makes_nothing_and_a_new_game_leaves_nothing_behind),
        recorded_test(large_layers_go_straight_into_mapped_memory_and_upload_in_order),
        recorded_test(whichever_call_fails_the_reason_is_given_and_the_next_frame_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
