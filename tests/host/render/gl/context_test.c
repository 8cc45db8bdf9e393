// The GL back end on real contexts that are made to be lost, to lack things, and to tell what they
// are asked.
#include "host/render/gl/desktop/contexts.h"
#include "host/render/pictures.h"
#include "host/render/renderer.h"
#include <SDL3/SDL.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    PICTURE_BYTES = WIDTH * HEIGHT * 4,
};

static tw_gl_context *context;
static tw_gl_context real; ///< Its table, before any of that is replaced.
static SDL_Window *window;

static struct {
    bool is_lost, can_restore;
    int links_to_loss; ///< Counts down, and loses the context at the link that reaches 0.
    int restores, swap_interval;
    const char *extensions; ///< The only ones that it has; or NULL for all that it really has.
    GLint max_side;         ///< 0 for the real limit.
    GLint finest_format;
    uint8_t shown[PICTURE_BYTES]; ///< The window's rows, from the top.
} fake;

static bool is_lost(tw_gl_context *self) {
    return fake.is_lost;
}

// The real one makes a new context, in which none of the old names means anything.
static bool restore(tw_gl_context *self) {
    if (!fake.can_restore)
        return false;
    tw_gl_context replaced = *self;
    assert_true(real.restore(self));
    *self = replaced;
    fake.is_lost = false;
    fake.restores++;
    fake.swap_interval = -1;
    return true;
}

static bool has_extension(tw_gl_context *self, const char *name) {
    return (!fake.extensions || strstr(fake.extensions, name)) && real.has_extension(self, name);
}

static void set_vsync(tw_gl_context *self, bool on) {
    fake.swap_interval = on;
}

static bool swap(tw_gl_context *self, tw_failure *failure) {
    for (int y = 0; y < HEIGHT; y++)
        real.gl.ReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                           &fake.shown[(size_t)y * WIDTH * 4]);
    return real.swap(self, failure);
}

static void link_program(GLuint program) {
    real.gl.LinkProgram(program);
    fake.is_lost |= --fake.links_to_loss == 0;
}

static void get_program(GLuint program, GLenum name, GLint *value) {
    if (!fake.is_lost)
        real.gl.GetProgramiv(program, name, value);
}

static void get_integer(GLenum name, GLint *value) {
    real.gl.GetIntegerv(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && fake.max_side)
        *value = fake.max_side;
}

static void define_texture(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                           GLint border, GLenum layout, GLenum type, const void *pixels) {
    if (format == GL_RGBA32F || (format == GL_RGBA16F && fake.finest_format != GL_RGBA32F))
        fake.finest_format = format;
    real.gl.TexImage2D(target, level, format, width, height, border, layout, type, pixels);
}

static void open_on(tw_gl_context *opened) {
    assert_non_null(opened);
    context = opened;
    real = *context;
    context->is_lost = is_lost;
    context->restore = restore;
    context->has_extension = has_extension;
    context->swap = real.swap ? swap : NULL;
    context->set_vsync = real.set_vsync ? set_vsync : NULL;
    context->gl.LinkProgram = link_program;
    context->gl.GetProgramiv = get_program;
    context->gl.GetIntegerv = get_integer;
    context->gl.TexImage2D = define_texture;
    fake.finest_format = GL_RGBA8;
    renderer = tw_renderer_create_on(tw_gl_open(context, NULL));
}

static void open_offscreen(void) {
    open_on(tw_gl_open_offscreen_context(true, NULL));
}

static SDL_Window *make_window(void *user, bool is_for_gl, tw_failure *failure) {
    return window = SDL_CreateWindow("", WIDTH, HEIGHT, is_for_gl ? SDL_WINDOW_OPENGL : 0);
}

static void open_window(void) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    open_on(tw_gl_open_window_context((tw_window_maker){.make = make_window}, false, NULL));
}

static int tear_down(void **state) {
    close_gpu(state);
    renderer = NULL;
    if (window)
        SDL_DestroyWindow(window);
    window = NULL;
    SDL_Quit();
    memset(&fake, 0, sizeof fake);
    return end_scene(state);
}

// ---- A scene with one of everything ------------------------------------------------------------

static void enter_busy(tw_world *world) {
    tw_spawn(world, TW(tw_look, .clear = tw_hex(0x102030), .bloom = 1));
    spawn_sprite(world, 40, 40, .image = tw_image("tiles"));
    spawn_sprite(world, 100, 40, .image = tw_image("grey"), .tint = {6, 4, 2, 1});
    spawn_sprite(world, 160, 40, .image = tw_texture("sign"));
    spawn_sprite(world, 240, 120, .image = tw_texture("photo"), .size = {80, 45});
    tw_entity swapped = spawn_sprite(world, 160, 90, .image = tw_image("ramp"), .size = {256, 8});
    tw_add(world, swapped, TW(tw_material, .shader = tw_shader("swap")));
}

static void draw_sign(const tw_world *world) {
    tw_draw_circle(tw_xy(16, 16), 12, tw_hex(0x20c040));
}

static void draw_words(const tw_world *world) {
    tw_draw_text(tw_xy(10, 140), 16, TW_WHITE, "Coins 871");
}

static void start_busy(void) {
    static const tw_draw_system systems[] = {
        {.name = "sign", .draw = draw_sign, .into = "sign", .width = 32, .height = 32},
        {.name = "words", .draw = draw_words, .space = TW_SCREEN},
        {0}};
    start(enter_busy, systems);
    assert_true(tw_render_to_texture(renderer, scene.game, WIDTH, HEIGHT, 1, "photo", NULL));
    render();
    assert_pixel_near(40, 40, 0x00ff00ff);
    assert_pixel_near(160, 40, 0x20c040ff);
    assert_true(pixel(240, 107)[1] > 150); // The sign, in the photo.
}

/// A copy of the picture, which lasts until the next call.
static const uint8_t *keep_picture(void) {
    static uint8_t expected[PICTURE_BYTES];
    return memcpy(expected, picture.rgba, sizeof expected);
}

static tw_presented show(void) {
    memset(fake.shown, 0, sizeof fake.shown);
    assert_true(tw_renderer_prepare(renderer, scene.game, WIDTH, HEIGHT, 1, NULL));
    return tw_renderer_present(renderer, NULL);
}

// ---- A lost context ----------------------------------------------------------------------------

static void the_next_picture_after_a_loss_is_the_same(void **state) {
    open_offscreen();
    start_busy();
    const uint8_t *expected = keep_picture();
    for (int round = 1; round <= 2; round++) {
        fake.is_lost = fake.can_restore = true;
        render();
        assert_int_equal(fake.restores, round);
        assert_memory_equal(picture.rgba, expected, PICTURE_BYTES);
    }
}

static void a_picture_fails_only_while_the_context_is_lost(void **state) {
    open_offscreen();
    start_busy();
    const uint8_t *expected = keep_picture();
    fake.is_lost = true;
    tw_failure failure;
    tw_pixels none;
    assert_false(tw_render_to_pixels(renderer, scene.game, 64, 36, 1, &none, &failure));
    assert_contains(failure.text, "its context was lost");
    assert_false(tw_render_to_texture(renderer, scene.game, 64, 36, 1, "photo", NULL));
    assert_null(tw_renderer_start_readback(renderer, scene.game, 64, 36));
    fake.can_restore = true;
    render();
    assert_memory_equal(picture.rgba, expected, PICTURE_BYTES);
}

static void a_window_drops_frames_until_it_is_back_and_keeps_its_vsync(void **state) {
    open_window();
    start_busy();
    assert_int_equal(fake.swap_interval, 1);
    assert_int_equal(show(), TW_PRESENTED);
    assert_memory_equal(fake.shown, picture.rgba, PICTURE_BYTES);

    fake.is_lost = true;
    tw_renderer_set_vsync(renderer, false);
    assert_int_equal(show(), TW_PRESENT_DROPPED);
    assert_int_equal(show(), TW_PRESENT_DROPPED);
    fake.can_restore = true;
    assert_int_equal(show(), TW_PRESENT_DROPPED);
    assert_int_equal(tw_renderer_present(renderer, NULL), TW_PRESENT_DROPPED);
    assert_int_equal(show(), TW_PRESENTED);
    assert_memory_equal(fake.shown, picture.rgba, PICTURE_BYTES);
    assert_int_equal(fake.swap_interval, 0);
}

static void a_loss_in_the_middle_of_a_frame_condemns_no_shader(void **state) {
    open_window();
    start(enter_busy, NULL);
    fake.can_restore = true;
    fake.links_to_loss = 2;
    assert_int_equal(show(), TW_PRESENTED);
    assert_int_equal(show(), TW_PRESENT_DROPPED);
    assert_int_equal(show(), TW_PRESENTED);
    render();
    assert_memory_equal(fake.shown, picture.rgba, PICTURE_BYTES);
    assert_true(pixel(286, 90)[2] > 240); // The ramp ends in red, which the shader makes blue.
}

static void show_with_overlay(tw_game *overlay, tw_presented expected) {
    assert_true(tw_renderer_prepare(renderer, scene.game, 160, 90, 1, NULL));
    assert_true(tw_renderer_prepare_overlay(renderer, tw_xywh(160, 0, 160, 90), overlay, WIDTH,
                                            HEIGHT, NULL));
    assert_int_equal(tw_renderer_present(renderer, NULL), expected);
}

static void an_overlay_is_drawn_the_right_way_up_and_comes_back_too(void **state) {
    open_window();
    start_busy();
    const tw_scene_desc words = {.draw = TW_DRAW_SYSTEMS((draw_words, .space = TW_SCREEN))};
    tw_game *overlay = tw_game_create(&(tw_game_desc){.scene = &words}, &(tw_run_desc){0}, NULL);
    show_with_overlay(overlay, TW_PRESENTED);
    memcpy(picture.rgba, fake.shown, PICTURE_BYTES);
    assert_pixel_near(180, 20, 0x00ff00ff);
    int lit = 0;
    for (int x = 0; x < 160; x++)
        lit += pixel(x, 148)[0] > 128;
    assert_true(lit > 10);

    fake.is_lost = fake.can_restore = true;
    show_with_overlay(overlay, TW_PRESENT_DROPPED);
    show_with_overlay(overlay, TW_PRESENTED);
    assert_memory_equal(fake.shown, picture.rgba, PICTURE_BYTES);
    tw_game_destroy(overlay);
}

// ---- What a GPU lacks --------------------------------------------------------------------------

static void a_scene_is_blended_in_the_finest_format_that_the_gpu_has(void **state) {
    const struct {
        const char *extensions;
        GLint format;
    } gpus[] = {
        {NULL, GL_RGBA32F},
        {"EXT_color_buffer_float OES_texture_float_linear", GL_RGBA16F},
        {"EXT_color_buffer_float EXT_float_blend", GL_RGBA16F},
        {"", GL_RGBA8},
    };
    for (int i = 0; i < TW_COUNT(gpus); i++) {
        tear_down(state);
        fake.extensions = gpus[i].extensions;
        open_offscreen();
        tw_renderer_blend_precisely(renderer, true);
        start_busy();
        assert_int_equal(fake.finest_format, gpus[i].format);
        // Only floats hold the light that is brighter than white, and glows.
        assert_pixel(100, 40, 0xffffffff);
        assert_int_equal(pixel(107, 40)[0] > 0x30, gpus[i].format != GL_RGBA8);
    }
}

static void a_size_past_the_gpus_limit_is_named(void **state) {
    fake.max_side = 4096;
    open_offscreen();
    start(NULL, NULL);
    tw_failure failure;
    tw_pixels none;
    assert_false(tw_render_to_pixels(renderer, scene.game, 4097, 1, 1, &none, &failure));
    assert_contains(failure.text, "4097 by 1 pixels is over its limit of 4096");
    render_at(4096, 1, 1);
}

static void draw_with_missing_glsl(const tw_world *world) {
    tw_pen_material(&(tw_material){.shader = tw_shader("no glsl")});
    tw_draw_rect(tw_xywh(0, 0, 20, 20), tw_hex(0xff8000));
}

static void a_shader_that_gl_cannot_run_is_left_out(void **state) {
    open_offscreen();
    start(NULL, TW_DRAW_SYSTEMS(draw_with_missing_glsl));
    for (int frame = 0; frame < 2; frame++) {
        render();
        assert_pixel(10, 10, 0xff8000ff);
    }
}

// ---- What a frame costs ------------------------------------------------------------------------

static void a_steady_frame_asks_gl_nothing_and_makes_nothing(void **state) {
    open_window();
    start_busy();
    assert_int_equal(show(), TW_PRESENTED);
    // Any other call is through NULL.
    context->is_webgl = true;
    context->gl = (tw_gl_functions){
        .ActiveTexture = real.gl.ActiveTexture,
        .BindFramebuffer = real.gl.BindFramebuffer,
        .BindSampler = real.gl.BindSampler,
        .BindTexture = real.gl.BindTexture,
        .BindVertexArray = real.gl.BindVertexArray,
        .BufferSubData = real.gl.BufferSubData,
        .ClearBufferfv = real.gl.ClearBufferfv,
        .Disable = real.gl.Disable,
        .DrawArraysInstanced = real.gl.DrawArraysInstanced,
        .Enable = real.gl.Enable,
        .Scissor = real.gl.Scissor,
        .Uniform4fv = real.gl.Uniform4fv,
        .UseProgram = real.gl.UseProgram,
        .VertexAttribIPointer = real.gl.VertexAttribIPointer,
        .VertexAttribPointer = real.gl.VertexAttribPointer,
        .Viewport = real.gl.Viewport,
    };
    assert_int_equal(show(), TW_PRESENTED);
    assert_memory_equal(fake.shown, picture.rgba, PICTURE_BYTES);
}

// ---- Two renderers -----------------------------------------------------------------------------

static int SDLCALL draw_other(void *other) {
    tw_pixels_free(&picture);
    return tw_render_to_pixels(other, scene.game, WIDTH, HEIGHT, 1, &picture, NULL);
}

static void one_with_no_window_draws_on_any_thread_beside_a_window(void **state) {
    open_window();
    start(enter_busy, NULL);
    tw_renderer *other = tw_renderer_open(&(tw_renderer_desc){.api = TW_API_GL}, NULL);
    assert_non_null(other);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(show(), TW_PRESENTED);
        int is_drawn = 0;
        SDL_WaitThread(SDL_CreateThread(draw_other, "other", other), &is_drawn);
        assert_true(is_drawn);
        assert_memory_equal(picture.rgba, fake.shown, PICTURE_BYTES);
        assert_true(draw_other(other));
        assert_memory_equal(picture.rgba, fake.shown, PICTURE_BYTES);
    }
    tw_renderer_destroy(other);
    assert_int_equal(show(), TW_PRESENTED);
    assert_memory_equal(picture.rgba, fake.shown, PICTURE_BYTES);
}

#define TEST(test) cmocka_unit_test_teardown(test, tear_down)

int main(void) {
    static tw_shader_desc no_glsl = {.name = "no glsl"};
    tw_shader_register(&no_glsl);
    const struct CMUnitTest tests[] = {
        TEST(the_next_picture_after_a_loss_is_the_same),
        TEST(a_picture_fails_only_while_the_context_is_lost),
        TEST(a_window_drops_frames_until_it_is_back_and_keeps_its_vsync),
        TEST(a_loss_in_the_middle_of_a_frame_condemns_no_shader),
        TEST(an_overlay_is_drawn_the_right_way_up_and_comes_back_too),
        TEST(a_scene_is_blended_in_the_finest_format_that_the_gpu_has),
        TEST(a_size_past_the_gpus_limit_is_named),
        TEST(a_shader_that_gl_cannot_run_is_left_out),
        TEST(a_steady_frame_asks_gl_nothing_and_makes_nothing),
        TEST(one_with_no_window_draws_on_any_thread_beside_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
