// A game for tests to run as a program. Its arguments choose what it does:
//
//   talk      prints a line at each step, which `probe_says` in process.h reads
//   ready     prints "ready" in step 1
//   cover     has another title, as a window to put over the first
//   hidden    asks in its enter hook to run while hidden
//   still     nothing moves
//   leak      keeps state in a static, for --sync-test to find
//   quit      quits in step 7
//   stick     never returns from step 7
//   states    is in the state Playing
//   away      is sent to the background in frame 5 and back in frame 10, and prints its pauses
//   minimize  minimises its own window in frame 20, where no outside tool can
//
// F switches fullscreen, C caps frames at 10 a second, V switches vsync off, and H makes it run
// while hidden.
#define _POSIX_C_SOURCE 200809L
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_timer.h>
#include <SDL3/SDL_video.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tickwork/tickwork.h>
#include <time.h>

typedef struct Tally {
    int presses, leaked;
} Tally;
TW_COMPONENT(Tally, presses, leaked);

static uint64_t frames_begun;

static bool is_asked_to(const char *word) {
    for (int i = 0; tw_argument(i); i++)
        if (strcmp(tw_argument(i), word) == 0)
            return true;
    return false;
}

static void enter(tw_world *world) {
    if (is_asked_to("hidden"))
        tw_set_runs_while_hidden(true);
    tw_spawn(world, TW(Tally), TW(tw_look, .clear = TW_GRAY));
    for (int i = 0; i < 8; i++) {
        tw_vec2 position = tw_random_in_rect(tw_stream("boxes"), tw_xywh(40, 40, 80, 30));
        tw_spawn(world, TW(tw_transform, .position = position, .angle = (float)i),
                 TW(tw_sprite, .size = {14, 9}, .tint = tw_fade(TW_ORANGE, 0.7f)));
    }
}

static void leave(tw_world *world) {
    (void)world;
    printf("exit hook in step %" PRIu64 "\n", tw_time()->step);
}

static void wander(tw_world *world) {
    if (is_asked_to("still"))
        return;
    TW_EACH(world, (tw_transform, at))
        at->position =
            tw_vec2_add_scaled(at->position, tw_random_direction(tw_stream("boxes")), 0.25f);
}

static void obey(tw_world *world) {
    static int calls;
    Tally *tally = tw_single(world, Tally);
    tally->presses += tw_pressed(0, "jump");
    if (is_asked_to("leak"))
        tally->leaked = ++calls;
    if (is_asked_to("quit") && tw_time()->step == 7)
        tw_quit();
    while (is_asked_to("stick") && tw_time()->step == 7)
        SDL_Delay(10);

    if (tw_key_pressed(TW_KEY_F))
        tw_set_fullscreen(!tw_viewport().is_fullscreen);
    if (tw_key_pressed(TW_KEY_C))
        tw_set_frame_cap(10);
    if (tw_key_pressed(TW_KEY_V))
        tw_set_vsync(false);
    if (tw_key_pressed(TW_KEY_H))
        tw_set_runs_while_hidden(true);
}

static void talk(tw_world *world) {
    if (is_asked_to("ready") && tw_time()->step == 1) {
        puts("ready");
        (void)fflush(stdout);
    }
    if (!is_asked_to("talk"))
        return;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    tw_viewport_state viewport = tw_viewport();
    printf("step=%" PRIu64 " frames=%" PRIu64 " seconds=%.4f presses=%d held=%d width=%g height=%g "
           "fullscreen=%d focus=%d x=%g y=%g\n",
           tw_time()->step, frames_begun, (double)now.tv_sec + (double)now.tv_nsec / 1e9,
           tw_single(world, Tally)->presses, tw_held(0, "jump"), viewport.size.x, viewport.size.y,
           viewport.is_fullscreen, viewport.has_focus, tw_pointer().position.x,
           tw_pointer().position.y);
    (void)fflush(stdout);
}

static void begin_frame(const tw_game *game) {
    (void)game;
    frames_begun = tw_frame_time()->frame;
    if (frames_begun == 5 && is_asked_to("away"))
        SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_WILL_ENTER_BACKGROUND});
    if (frames_begun == 10 && is_asked_to("away"))
        SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_DID_ENTER_FOREGROUND});
    if (frames_begun == 20 && is_asked_to("minimize")) {
        SDL_Window **windows = SDL_GetWindows(NULL);
        SDL_MinimizeWindow(windows[0]);
        SDL_free(windows);
    }
}

static void tell_of_pause(tw_world *world, tw_pause reason, bool is_set) {
    (void)world;
    if (reason == TW_PAUSE_SYSTEM && is_asked_to("away"))
        puts(is_set ? "paused" : "resumed");
    if (!is_set && is_asked_to("away"))
        tw_quit();
}

TW_STATE(Playing, .scene = NULL);

int main(int argc, char **argv) {
    tw_scene_desc scene = {.enter = enter,
                           .exit = leave,
                           .pause_changed = tell_of_pause,
                           .systems = TW_SYSTEMS(wander, obey, talk)};
    tw_game_desc game = {.title = strcmp(argv[argc - 1], "cover") == 0 ? "Cover" : "Probe",
                         .state = strcmp(argv[argc - 1], "states") == 0 ? "Playing" : NULL,
                         .scene = &scene,
                         .screen = {.width = 160, .height = 90, .scaling = TW_SCALE_EXPAND},
                         .begin_frame = begin_frame};
    return tw_run(&game, argc, argv);
}
