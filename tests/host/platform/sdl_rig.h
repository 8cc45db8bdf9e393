// A game with SDL's devices, in a window of SDL's dummy video driver.
#pragma once

#include "host/platform/devices.h"
#include "sim/game/game.h"
#include "support/test.h"
#include <SDL3/SDL.h>

typedef struct sdl_rig {
    tw_game *game;
    SDL_Window *window;
    tw_devices *devices;
    tw_window_size map;
    void (*in_next_step)(tw_world *world);
} sdl_rig;
static sdl_rig rig;

static inline void run_once(tw_world *world) {
    if (rig.in_next_step)
        rig.in_next_step(world);
    rig.in_next_step = NULL;
}

/// One turn of a game's loop, and one step. Afterwards the test can read input as a frame hook can.
static inline void turn(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event))
        tw_devices_translate(rig.devices, &event, &rig.map);
    tw_devices_update(rig.devices);
    tw_game_step(rig.game);
}

static inline int set_up_rig(void **state) {
    static const tw_system systems[] = {{.name = "run_once", .run = run_once}, {0}};
    static const tw_scene_desc scene = {.systems = systems};
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    // A real pad on the desk must not take part. No maker has these ids but our virtual pad.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0xfffe/0xfffe");
    if (!SDL_Init(SDL_INIT_VIDEO))
        return 1;
    rig = (sdl_rig){.map = {320, 180, 320, 180}};
    rig.game = tw_game_create(&(tw_game_desc){.scene = &scene,
                                              .screen = {.width = 320, .height = 180},
                                              .settings.runs_while_hidden = true},
                              NULL, NULL);
    rig.window = SDL_CreateWindow("", 320, 180, SDL_WINDOW_HIDDEN);
    rig.devices = tw_devices_create(rig.game, rig.window);
    tw_make_current(rig.game);
    turn();
    return 0;
}

static inline int tear_down_rig(void **state) {
    int errors = tw_game_error_count(rig.game);
    tw_make_current(NULL);
    tw_devices_destroy(rig.devices);
    tw_game_destroy(rig.game);
    SDL_DestroyWindow(rig.window);
    SDL_Quit();
    return errors;
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_rig, tear_down_rig)
