// The same moving, tinted, layered sprites, drawn by Tickwork and by SDL's own renderer.
#include "bench.h"
#include "host/render/renderer.h"
#include <SDL3/SDL.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SIDE = 16,
    CELLS = 4,
    LAYERS = 8,
    SWING_STEPS = 8, ///< A sprite turns back after this many.
    MARGIN = SIDE + 4 * SWING_STEPS,
    FRAME_SPRITES = 20000,
    CPU_ROUNDS = 31,
    FRAME_ROUNDS = 15,
    /// SDL rounds to eight bits after each blend, and we do not.
    TOLERANCE_LEVELS = 4,
};

// ---- The crowd ---------------------------------------------------------------------------------

/// Halfway through a step it is on whole pixels, where two renderers must agree.
typedef struct mover {
    tw_vec2 start, stride;
    int cell, layer;
    uint32_t rgb;
} mover;

typedef struct {
    tw_vec2 stride;
} Swinging;
TW_COMPONENT(Swinging, stride);

static mover *movers;
static int mover_count;

static void make_movers(int count) {
    mover_count = count;
    movers = SDL_calloc((size_t)count, sizeof *movers);
    if (!movers)
        bench_fail("there is no memory for the sprites");
    Uint64 seed = 1;
    for (mover *it = movers; it < movers + count; it++) {
        it->start.x = (float)(MARGIN + SDL_rand_r(&seed, WIDTH - 2 * MARGIN));
        it->start.y = (float)(MARGIN + SDL_rand_r(&seed, HEIGHT - 2 * MARGIN));
        it->stride.x = (float)(4 * SDL_rand_r(&seed, 2) - 2);
        it->stride.y = (float)(2 * SDL_rand_r(&seed, 5) - 4);
        it->cell = SDL_rand_r(&seed, CELLS);
        it->layer = SDL_rand_r(&seed, LAYERS);
        it->rgb = SDL_rand_bits_r(&seed) & 0xffffff;
    }
}

static float direction_of(int step) {
    return step / SWING_STEPS % 2 ? -1 : 1;
}

/// Discs of four sizes, with soft edges.
static tw_pixels make_atlas(void) {
    tw_pixels atlas = tw_pixels_make(CELLS * SIDE, SIDE);
    for (int i = 0; atlas.rgba && i < CELLS * SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / (CELLS * SIDE), cell = i / SIDE % CELLS;
        float inside = 6 + (float)cell - tw_length(tw_xy((float)x - 7.5f, (float)y - 7.5f));
        uint8_t texel[] = {255, (uint8_t)(255 - 8 * x), (uint8_t)(255 - 8 * y),
                           (uint8_t)(255 * tw_clamp(inside / 2, 0, 1))};
        SDL_memcpy(atlas.rgba + (size_t)i * 4, texel, sizeof texel);
    }
    return atlas;
}

// ---- Ours --------------------------------------------------------------------------------------

typedef struct our_side {
    tw_game *game;
    tw_renderer *renderer;
    tw_pixels picture;
} our_side;

static int steps_run;

static bool load_atlas(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = make_atlas();
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

static void populate(tw_world *world) {
    for (const mover *it = movers; it < movers + mover_count; it++)
        tw_spawn(world, TW(Swinging, it->stride), TW(tw_transform, .position = it->start),
                 TW(tw_sprite, .image = tw_image("discs.png"),
                    .region = {(float)(it->cell * SIDE), 0, SIDE, SIDE}, .tint = tw_hex(it->rgb),
                    .layer = it->layer));
}

static void swing(tw_world *world) {
    float direction = direction_of(steps_run++);
    TW_EACH(world, (const Swinging, swinging), (tw_transform, at))
        at->position = tw_vec2_add_scaled(at->position, swinging->stride, direction);
}

static void draw_our_frame(void *user) {
    our_side *ours = user;
    tw_failure failure;
    tw_pixels_free(&ours->picture);
    if (!tw_render_to_pixels(ours->renderer, ours->game, WIDTH, HEIGHT, 0.5f, &ours->picture,
                             &failure))
        bench_fail(failure.text);
}

// ---- SDL's -------------------------------------------------------------------------------------

typedef struct peer_sprite {
    SDL_FRect from, to;
    tw_color color;
} peer_sprite;

typedef struct peer_side {
    SDL_Window *window; ///< Hidden. SDL 3.2 has no renderer without one.
    SDL_Renderer *renderer;
    SDL_Texture *atlas, *target;
    peer_sprite *sprites;
    SDL_Surface *picture;
} peer_side;

static void check(bool has_worked) {
    if (!has_worked)
        bench_fail(SDL_GetError());
}

static peer_side open_peer(void) {
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    check(SDL_InitSubSystem(SDL_INIT_VIDEO));
    peer_side peer = {.window = SDL_CreateWindow("", WIDTH, HEIGHT, SDL_WINDOW_HIDDEN)};
    check(peer.window);
    peer.renderer = SDL_CreateRenderer(peer.window, "gpu");
    check(peer.renderer);
    peer.atlas = SDL_CreateTexture(peer.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   CELLS * SIDE, SIDE);
    peer.target = SDL_CreateTexture(peer.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                    WIDTH, HEIGHT);
    peer.sprites = SDL_calloc((size_t)mover_count, sizeof *peer.sprites);
    tw_pixels atlas = make_atlas();
    check(peer.atlas && peer.target && peer.sprites && atlas.rgba &&
          SDL_UpdateTexture(peer.atlas, NULL, atlas.rgba, atlas.width * 4) &&
          SDL_SetTextureBlendMode(peer.atlas, SDL_BLENDMODE_BLEND) &&
          SDL_SetTextureScaleMode(peer.atlas, SDL_SCALEMODE_NEAREST) &&
          SDL_SetRenderTarget(peer.renderer, peer.target) &&
          SDL_SetRenderDrawColor(peer.renderer, 0, 0, 0, 255));
    tw_pixels_free(&atlas);
    return peer;
}

/// SDL is handed its sprites interpolated and in the order of their layers, and is not timed for
/// it.
static void place_peer_sprites(peer_side *peer) {
    float strides = -direction_of(steps_run - 1) / 2;
    for (int step = 0; step < steps_run; step++)
        strides += direction_of(step);
    peer_sprite *next = peer->sprites;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (const mover *it = movers; it < movers + mover_count; it++) {
            tw_vec2 at = tw_vec2_add_scaled(it->start, it->stride, strides);
            if (it->layer == layer)
                *next++ = (peer_sprite){{(float)(it->cell * SIDE), 0, SIDE, SIDE},
                                        {at.x - SIDE / 2.0f, at.y - SIDE / 2.0f, SIDE, SIDE},
                                        tw_hex(it->rgb)};
        }
    }
}

static void queue_peer_sprites(const peer_side *peer) {
    for (const peer_sprite *it = peer->sprites; it < peer->sprites + mover_count; it++) {
        SDL_SetTextureColorModFloat(peer->atlas, it->color.r, it->color.g, it->color.b);
        SDL_RenderTexture(peer->renderer, peer->atlas, &it->from, &it->to);
    }
}

static void read_peer_picture(peer_side *peer) {
    SDL_DestroySurface(peer->picture);
    peer->picture = SDL_RenderReadPixels(peer->renderer, NULL);
    check(peer->picture);
}

static void draw_peer_frame(void *user) {
    peer_side *peer = user;
    SDL_RenderClear(peer->renderer);
    queue_peer_sprites(peer);
    read_peer_picture(peer);
}

// ---- The races ---------------------------------------------------------------------------------

typedef struct race {
    tw_scene_desc scene;
    our_side ours;
    peer_side peer;
} race;

static void step_both(race *it) {
    tw_game_step(it->ours.game);
    place_peer_sprites(&it->peer);
}

static void start_race(race *it, int count) {
    static const tw_system systems[] = {{.name = "swing", .run = swing}, {0}};
    make_movers(count);
    steps_run = 0;
    *it = (race){.scene = {.enter = populate, .systems = systems}};
    it->ours.game = bench_game(&it->scene, &(tw_host){.load_image = load_atlas});
    it->peer = open_peer(); // First, or our renderer would start SDL's video with no display.
    tw_failure failure;
    it->ours.renderer = tw_renderer_create(&failure);
    if (!it->ours.renderer)
        bench_fail(failure.text);
    step_both(it);
    step_both(it);
}

static void compare_pictures(const race *it) {
    SDL_Surface *peers = SDL_ConvertSurface(it->peer.picture, SDL_PIXELFORMAT_RGBA32);
    check(peers);
    for (size_t y = 0; y < HEIGHT; y++) {
        const uint8_t *row = (const uint8_t *)peers->pixels + y * (size_t)peers->pitch;
        for (size_t i = 0; i < (size_t)WIDTH * 4; i++)
            if (SDL_abs(row[i] - it->ours.picture.rgba[y * WIDTH * 4 + i]) > TOLERANCE_LEVELS)
                bench_fail("SDL drew another picture");
    }
    SDL_DestroySurface(peers);
    if (tw_renderer_counts(it->ours.renderer).instances != mover_count)
        bench_fail("not every sprite was drawn");
}

static void end_race(race *it) {
    compare_pictures(it);
    SDL_DestroySurface(it->peer.picture);
    SDL_DestroyRenderer(it->peer.renderer);
    SDL_DestroyWindow(it->peer.window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_free(it->peer.sprites);
    tw_pixels_free(&it->ours.picture);
    tw_renderer_destroy(it->ours.renderer);
    tw_game_destroy(it->ours.game);
    SDL_free(movers);
}

// Ours is timed over the half of a window's frame that `tw_run` does while it holds the game.
bench_result bench_sprites_cpu(void) {
    race it;
    start_race(&it, bench_entities);
    // SDL must be flushed between rounds. With this clip, that fills no pixels.
    check(SDL_SetRenderClipRect(it.peer.renderer, &(SDL_Rect){0, 0, 1, 1}));
    double ours[CPU_ROUNDS], peers[CPU_ROUNDS];
    for (int round = 0; round < CPU_ROUNDS; round++) {
        tw_failure failure;
        tw_game_step(it.ours.game);
        double start = bench_cpu_ns();
        if (!tw_renderer_prepare(it.ours.renderer, it.ours.game, WIDTH, HEIGHT, 0.5f, &failure))
            bench_fail(failure.text);
        ours[round] = (bench_cpu_ns() - start) / mover_count;

        place_peer_sprites(&it.peer);
        start = bench_cpu_ns();
        queue_peer_sprites(&it.peer);
        peers[round] = (bench_cpu_ns() - start) / mover_count;
        read_peer_picture(&it.peer);
    }
    check(SDL_SetRenderClipRect(it.peer.renderer, NULL));
    draw_our_frame(&it.ours);
    draw_peer_frame(&it.peer);
    end_race(&it);
    return (bench_result){bench_median(ours, CPU_ROUNDS), bench_median(peers, CPU_ROUNDS),
                          "ns/sprite", "SDL_RenderTexture"};
}

bench_result bench_sprites_frame(void) {
    race it;
    start_race(&it, FRAME_SPRITES);
    bench_result result = bench_race((bench_side){draw_our_frame, &it.ours},
                                     (bench_side){draw_peer_frame, &it.peer}, FRAME_ROUNDS, 1);
    end_race(&it);
    return (bench_result){result.ours / 1e6, result.peers / 1e6, "ms/frame", "SDL_Renderer"};
}
