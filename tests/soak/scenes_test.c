// A tour of scenes that use everything, round and round. What one round leaves, all must.
#include "host/os/this_process.h"
#include "sim/game/game.h"
#include "soak/files.h"
#include "support/game.h"
#include <SDL3/SDL_gpu.h>
#include <tickwork/audio.h>
#include <tickwork/gpu.h>
#include <tickwork/tickwork.h>

enum {
    STEPS_IN_SCENE = 3,
    CHANGES_IN_ROUND = 20,
    WARM_CHANGES = 5 * CHANGES_IN_ROUND,
    CHANGES = 1000,
    WIDTH = 32,
    HEIGHT = 18,
};

// ---- Counting the GPU's objects: the linker sends the engine's calls here ----------------------

static int gpu_objects, gpu_textures_made;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,bugprone-macro-parentheses,*-identifier-naming)
#define COUNT_RELEASES(Kind)                                                     \
    void __real_SDL_ReleaseGPU##Kind(SDL_GPUDevice *, SDL_GPU##Kind *);          \
    void __wrap_SDL_ReleaseGPU##Kind(SDL_GPUDevice *, SDL_GPU##Kind *);          \
    void __wrap_SDL_ReleaseGPU##Kind(SDL_GPUDevice *device, SDL_GPU##Kind *it) { \
        gpu_objects -= it != NULL;                                               \
        __real_SDL_ReleaseGPU##Kind(device, it);                                 \
    }

#define COUNT(Kind)                                                                                \
    COUNT_RELEASES(Kind)                                                                           \
    SDL_GPU##Kind *__real_SDL_CreateGPU##Kind(SDL_GPUDevice *, const SDL_GPU##Kind##CreateInfo *); \
    SDL_GPU##Kind *__wrap_SDL_CreateGPU##Kind(SDL_GPUDevice *, const SDL_GPU##Kind##CreateInfo *); \
    SDL_GPU##Kind *__wrap_SDL_CreateGPU##Kind(SDL_GPUDevice *device,                               \
                                              const SDL_GPU##Kind##CreateInfo *info) {             \
        gpu_objects++;                                                                             \
        gpu_textures_made += strcmp(#Kind, "Texture") == 0;                                        \
        return __real_SDL_CreateGPU##Kind(device, info);                                           \
    }

COUNT(Buffer)
COUNT(GraphicsPipeline)
COUNT(Sampler)
COUNT(Shader)
COUNT(Texture)
COUNT(TransferBuffer)
COUNT_RELEASES(Fence)

SDL_GPUFence *__real_SDL_SubmitGPUCommandBufferAndAcquireFence(SDL_GPUCommandBuffer *commands);
SDL_GPUFence *__wrap_SDL_SubmitGPUCommandBufferAndAcquireFence(SDL_GPUCommandBuffer *commands);
SDL_GPUFence *__wrap_SDL_SubmitGPUCommandBufferAndAcquireFence(SDL_GPUCommandBuffer *commands) {
    gpu_objects++;
    return __real_SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,bugprone-macro-parentheses,*-identifier-naming)

// ---- The game ----------------------------------------------------------------------------------

TW_FONT(Orbit, .file = FONT_FILE);

TW_LIST(Steps, int);
typedef struct {
    Steps steps;
} Diary;
TW_COMPONENT(Diary, (Steps, steps));

static int entries; ///< How many scenes have been entered.

static void enter_cave(tw_world *world) {
    entries++;
    tw_entity map = tw_spawn_map(world, tw_tilemap(TMX_FILE));
    tw_set_cell(world, tw_find_layer(world, map, "csv"), (tw_cell){0, 0}, 2);
    tw_add(world, tw_scene_entity(world), TW(tw_physics, .gravity = {0, 900}), TW(Diary),
           TW(tw_music, .sound = tw_sound(LONG_OGG_FILE), .fade_seconds = 0.01f));
    for (int i = 0; i < 8; i++)
        tw_spawn(world, TW(tw_transform, .position = {2.0f * (float)i, 5}), TW(tw_body),
                 TW(tw_collider, .shape = tw_box(4, 4)),
                 TW(tw_sprite, .image = tw_image(IMAGE_FILE)));
    tw_play_sound(tw_sound(WAV_FILE));
}

static void enter_sky(tw_world *world) {
    entries++;
    tw_spawn_map(world, tw_tilemap(TMJ_FILE));
    tw_add(world, tw_scene_entity(world), TW(tw_look, .bloom = entries % 10 == 2 ? 1 : 0),
           TW(Diary));
    tw_spawn(world, TW(tw_transform), TW(tw_animation, .sheet = tw_sheet(SHEET_FILE)),
             TW(tw_sound_source, .sound = tw_sound(SHORT_OGG_FILE)),
             TW(tw_emitter, .burst = 20, .life = {1, 2}));
}

static void release_image(tw_world *world) {
    tw_image_release(tw_image(IMAGE_FILE));
}

static void keep_diary(tw_world *world) {
    Steps_push(&tw_single(world, Diary)->steps, (int)tw_time()->step);
}

static void draw_lamp(const tw_world *world) {
    tw_draw_circle(tw_xy(4, 4), 4, TW_WHITE);
}

static void draw_sign(const tw_world *world) {
    tw_draw_image(tw_texture("lamp"), tw_xy(0, 0), TW_WHITE);
    tw_pen_font(tw_font("Orbit"));
    tw_draw_text(tw_xy(0, 0), 12, TW_WHITE, "Room %d", entries % CHANGES_IN_ROUND);
}

static void ask(tw_world *world) {
    tw_button("Go on");
}

// The lamp's two sizes make each change of scene replace a texture.
TW_SCENE(Cave, .enter = enter_cave, .exit = release_image, .systems = TW_SYSTEMS(keep_diary),
         .draw = TW_DRAW_SYSTEMS((draw_lamp, .into = "lamp", .width = 8, .height = 8), draw_sign));
TW_SCENE(Sky, .enter = enter_sky, .systems = TW_SYSTEMS(keep_diary),
         .draw = TW_DRAW_SYSTEMS((draw_lamp, .into = "lamp"), draw_sign));
TW_SCENE(Question, .view = ask);

static void move_on(tw_world *world) {
    static const tw_transition_kind kinds[] = {TW_CUT, TW_FADE, TW_CROSS_FADE, TW_SLIDE_LEFT,
                                               TW_SLIDE_DOWN};
    int step = (int)tw_time()->step, change = step / STEPS_IN_SCENE;
    if (step % STEPS_IN_SCENE == 2 && change % 4 < 2)
        tw_present("Question");
    if (step % STEPS_IN_SCENE != 0)
        return;
    if (change % 10 == 0)
        tw_discard_dormant_scenes();
    // Some transitions end by themselves, and some are cut short by the next.
    tw_change_scene(
        change % 2 ? "Sky" : "Cave", .key = change, .keep = change % 10 == 3,
        .transition = {.kind = kinds[change % 5], .seconds = change % 4 == 1 ? 1 : 0.03f});
}

TW_STATE(Touring, .scene = "Cave");

// ---- The tour ----------------------------------------------------------------------------------

typedef struct tour {
    tw_host *host;
    tw_game *game;
    tw_audio *audio;
    tw_renderer *renderer; ///< With none, pictures go no further than their lists.
} tour;

static tour start_tour(tw_renderer *renderer) {
    static const tw_system systems[] = {{"move_on", move_on, .while_paused = true}, {0}};
    static const tw_game_desc desc = {
        .state = "Touring", .systems = systems, .screen = {.width = WIDTH, .height = HEIGHT}};
    tour it = {.host = tw_file_host_create(&(tw_file_host_desc){0}), .renderer = renderer};
    it.game = tw_game_create(&desc, &(tw_run_desc){.host = it.host}, NULL);
    assert_non_null(it.game);
    it.audio = tw_audio_create(it.game, &(tw_audio_desc){.rate = 8000});
    return it;
}

static void change_scenes(const tour *it, int count) {
    int entries_before = entries;
    for (int step = 0; step < count * STEPS_IN_SCENE; step++) {
        float samples[2 * 134];
        tw_game_step(it->game);
        tw_audio_update(it->audio);
        tw_audio_mix(it->audio, samples, TW_COUNT(samples) / 2);
        // One step of each scene, and each of its steps in turn.
        if (it->renderer && step % STEPS_IN_SCENE == step / STEPS_IN_SCENE % CHANGES_IN_ROUND % 3)
            assert_true(
                tw_render_to_texture(it->renderer, it->game, WIDTH, HEIGHT, 1, "all", NULL));
        else
            tw_game_draw(it->game, WIDTH, HEIGHT, 1);
    }
    assert_int_equal(entries - entries_before, count);
    assert_int_equal(tw_game_error_count(it->game), 0);
}

static void end_tour(const tour *it) {
    tw_audio_destroy(it->audio);
    tw_renderer_destroy(it->renderer);
    tw_game_destroy(it->game);
    tw_file_host_destroy(it->host);
}

/// The C library may round a block up by a few bytes more or less, while the least that a leak in
/// each round would come to is 50 blocks of 32.
static void a_thousand_scene_changes_leave_the_heap_as_it_was(void **state) {
    tour it = start_tour(NULL);
    change_scenes(&it, WARM_CHANGES);
    size_t bytes = tw_heap_bytes_in_use();
    change_scenes(&it, CHANGES);
    print_message("The heap went from %zu to %zu bytes.\n", bytes, tw_heap_bytes_in_use());
    assert_in_range(tw_heap_bytes_in_use(), 1, bytes + 1024);
    assert_true(tw_audio_voice_count(it.audio) > 0);
    end_tour(&it);
}

static void a_thousand_scene_changes_leave_the_gpu_as_it_was(void **state) {
    tw_failure failure;
    tw_renderer *renderer = tw_renderer_create(&failure);
    if (!renderer)
        fail_msg("%s", failure.text);
    tour it = start_tour(renderer);
    change_scenes(&it, WARM_CHANGES);
    int objects = gpu_objects, textures_made = gpu_textures_made;
    size_t bytes = tw_heap_bytes_in_use();
    change_scenes(&it, CHANGES);
    print_message("The GPU went from %d to %d objects, with %d textures made on the way, and the "
                  "heap from %zu to %zu bytes.\n",
                  objects, gpu_objects, gpu_textures_made - textures_made, bytes,
                  tw_heap_bytes_in_use());
    assert_int_equal(gpu_objects, objects);
    assert_true(gpu_textures_made - textures_made >= CHANGES / 2);
    end_tour(&it);
    assert_int_equal(gpu_objects, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_scene_changes_leave_the_heap_as_it_was),
        cmocka_unit_test(a_thousand_scene_changes_leave_the_gpu_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
