// Reloading from real files, with the real shader compiler.
#define _POSIX_C_SOURCE 200809L
#include "support/process.h"

#include "host/app/app_rig.h"
#include "host/dev/hot_reload.h"
#include "sim/draw/canvas.h"
#include "support/game.h"
#include <sys/stat.h>
#include <tickwork/tickwork.h>

static kept_log kept;

/// As editors save: to another name, which is then renamed.
static void save(const char *path, const char *text) {
    FILE *file = fopen("saving", "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    assert_int_equal(rename("saving", path), 0);
}

// ---- Shaders -----------------------------------------------------------------------------------

static tw_shader_desc live;
static tw_renderer *renderer;
static tw_hot_reload *watch;
static tw_game *game;

/// The build's own recipe for swap.frag, but for a source and outputs in the scratch folder.
static void register_live_shader(void) {
    const tw_shader_desc *built = tw_registered_shaders();
    const char *tools = strchr(built->recipe_, '\n');
    const char *source = tools + strlen(tools) - 1;
    while (source[-1] != '\n')
        source--;
    static char recipe[8192];
    (void)snprintf(recipe, sizeof recipe, "a $b/out%.*sa $b/live.frag\n", (int)(source - tools),
                   tools);
    live =
        (tw_shader_desc){"live",          built->spirv,      built->msl,         built->spirv_size,
                         built->msl_size, .recipe_ = recipe, .glsl = built->glsl};
    tw_shader_register(&live);
}

static void save_shader(const char *rest) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
                   "#include \"tickwork/glsl/material.glsl\"\n%s\n",
                   rest);
    save("a $b/live.frag", text);
}

static void draw_red(const tw_world *world) {
    tw_pen_material(&(tw_material){.shader = tw_shader("live")});
    tw_draw_rect(tw_xywh(0, 0, 320, 180), tw_rgba(1, 0, 0, 1));
}

/// Waits for the compiler, and gives the picture's middle as 0xRRGGBB.
static int color_shown(void) {
    kept = (kept_log){0};
    await(!tw_hot_reload_poll_shaders(watch, game));
    tw_pixels picture;
    assert_true(tw_render_to_pixels(renderer, game, 32, 18, 1, &picture, NULL));
    const uint8_t *middle = &picture.rgba[(size_t)(9 * 32 + 16) * 4];
    int color = middle[0] << 16 | middle[1] << 8 | middle[2];
    tw_pixels_free(&picture);
    return color;
}

static void a_shader_reloads_and_an_error_in_it_keeps_the_old_one(void **state) {
#ifdef TW_SHIPPING
    skip();
#endif
    assert_int_equal(mkdir("a $b", 0700), 0);
    save_shader("");
    save("a $b/out.d", "a\\ $$b/out.c: a\\ $$b/live.frag\n");
    register_live_shader();
    const tw_scene_desc scene = {.draw = TW_DRAW_SYSTEMS((draw_red, .space = TW_SCREEN))};
    game = make_game((tw_game_desc){.scene = &scene, .log = keep_in(&kept)}, 1);
    renderer = tw_renderer_create(NULL);
    assert_non_null(renderer);
    watch = tw_hot_reload_create();
    assert_int_equal(color_shown(), 0x0000ff);

    save_shader("vec4 shade(vec2 uv) { return vec4(0, 1, 0, 1); }");
    assert_int_equal(color_shown(), 0x00ff00);
    assert_string_equal(kept.text, "assets: reloaded the shader \"live\"\n");

    save("a $b/tint.glsl", "\nconst vec4 tint = yellow;\n");
    save_shader("#include \"tint.glsl\"\nvec4 shade(vec2 uv) { return tint; }");
    assert_int_equal(color_shown(), 0x00ff00);
    assert_int_equal(kept.warnings, 1);
    assert_contains(kept.text, "the shader \"live\" stays as it was");
    assert_contains(kept.text, "tint.glsl:2: 'yellow'");

    save("a $b/tint.glsl", "const vec4 tint = vec4(1, 1, 0, 1);\n");
    assert_int_equal(color_shown(), 0xffff00);

    // Vulkan has this function, and GL 3 does not.
    save_shader("vec4 shade(vec2 uv) { return vec4(bitCount(int(uv.x) + 1), 0, 1, 1); }");
    int color = color_shown();
    assert_true(color == 0xff00ff || color == 0xff0000);
    assert_int_equal(kept.warnings, 1);
    assert_contains(kept.text, "uses more than GLSL ES 3.00");

    tw_renderer_destroy(renderer);
    tw_game_destroy(game);
    tw_hot_reload_destroy(watch);
}

// ---- A whole run -------------------------------------------------------------------------------

static float widest;

static void write_jar(int width) {
    tw_pixels pixels = tw_pixels_make(width, 1);
    assert_true(tw_png_write("assets/Jar.png", &pixels, NULL));
    tw_pixels_free(&pixels);
}

static void measure(tw_world *world) {
    widest = tw_max(widest, tw_image_size(tw_image("jar.png")).x);
}

static bool reloads_with(tw_options options) {
    static const tw_scene_desc scene = {0};
    options.saves_path = "saves";
    tw_app *app = create_app(&(tw_game_desc){.scene = &scene}, options);
    tw_app_calls calls = tw_calls_of_app(app);
    calls.start(app, NULL); // A walk may then find no GPU.
    assert_non_null(app->run.game);
    bool reloads = app->hot_reload != NULL;
    calls.finish(app);
    return reloads;
}

static void only_a_development_build_that_a_person_plays_reloads(void **state) {
    assert_false(reloads_with((tw_options){.record_path = "a.replay"}));
    tw_enable_development();
    assert_false(reloads_with((tw_options){.is_headless = true}));
    assert_false(reloads_with((tw_options){.replay_path = "a.replay"}));
    assert_int_equal(run("sh -c 'echo wait 1 > a.walk'"), 0);
    assert_false(reloads_with((tw_options){.walk_path = "a.walk"}));
}

static void a_run_takes_up_a_changed_image_and_stays_in_sync(void **state) {
#ifdef TW_SHIPPING
    skip();
#endif
    tw_enable_development();
    assert_int_equal(mkdir("assets", 0700), 0);
    write_jar(3);
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(measure)};
    tw_app_calls app = tw_calls_of_app(create_app(
        &(tw_game_desc){.scene = &scene, .log = keep_in(&kept)}, (tw_options){.sync_depth = 4}));
    assert_true(app.start(app.user, NULL));
    app.step(app.user, 1);
    assert_near(widest, 3, 0);
    write_jar(5);
    await((app.step(app.user, 1), widest == 5));
    assert_int_equal(app.finish(app.user), TW_EXIT_OK);
    assert_string_equal(kept.text, "assets: reloaded the image \"jar.png\"\n");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_shader_reloads_and_an_error_in_it_keeps_the_old_one),
        TEST(only_a_development_build_that_a_person_plays_reloads),
        TEST(a_run_takes_up_a_changed_image_and_stays_in_sync),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
