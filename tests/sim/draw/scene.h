// A game for each test to fill and draw, whose images are made in memory.
#pragma once

#include "support/log.h"
#include "support/test.h"
#include <tickwork/game.h>

typedef void change_fn(tw_world *world);

static struct {
    tw_game *game;
    tw_scene_desc desc;
    change_fn *change;
    kept_log log;
    int loads;
} scene;

static inline uint32_t texel_of(const char *name, int x, int y) {
    static const uint32_t corners[2][2] = {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}};
    uint32_t level = (uint32_t)x;
    if (strcmp(name, "tiles") == 0)
        return x / 16 == 1 && y / 16 == 1 ? 0x00ff00ff : 0xff00ffff;
    if (strcmp(name, "ramp") == 0)
        return level << 24 | (255 - level) << 16 | (level * 7 & 255) << 8 | 255;
    if (strcmp(name, "corners") == 0)
        return corners[y][x];
    if (strcmp(name, "stripes") == 0)
        return x % 2 ? 0x0000ffff : 0xff0000ff;
    if (strcmp(name, "veil") == 0)
        return 0xffffff80;
    if (strcmp(name, "changing") == 0)
        return scene.loads == 1 ? 0xff0000ff : 0x0000ffff;
    return 0x808080ff;
}

static inline bool load_test_image(void *user, const char *name, tw_pixels *pixels,
                                   tw_failure *failure) {
    static const struct {
        const char *name;
        int width, height;
    } images[] = {{"tiles", 48, 48}, {"ramp", 256, 1}, {"corners", 2, 2}, {"stripes", 7, 1},
                  {"veil", 8, 8},    {"grey", 8, 8},   {"changing", 8, 8}};
    for (int i = 0; i < TW_COUNT(images); i++) {
        if (strcmp(name, images[i].name) != 0)
            continue;
        scene.loads++;
        *pixels = tw_pixels_make(images[i].width, images[i].height);
        for (int at = 0; at < pixels->width * pixels->height * 4; at++)
            pixels->rgba[at] =
                (uint8_t)(texel_of(name, at / 4 % pixels->width, at / 4 / pixels->width) >>
                          (24 - at % 4 * 8));
        return true;
    }
    return tw_fail(failure, "there is no such image");
}

static inline void run_change(tw_world *world) {
    if (scene.change)
        scene.change(world);
}

static inline int end_scene(void **state) {
    tw_game_destroy(scene.game);
    scene.game = NULL;
    return 0;
}

static inline void start_on(tw_screen_desc screen, change_fn *enter, const tw_draw_system *draw) {
    static const tw_system systems[] = {{.name = "change", .run = run_change}, {0}};
    static const tw_host host = {.load_image = load_test_image};
    end_scene(NULL);
    scene.desc = (tw_scene_desc){.enter = enter, .systems = systems, .draw = draw};
    scene.loads = 0;
    tw_game_desc desc = {.scene = &scene.desc, .screen = screen, .log = keep_in(&scene.log)};
    scene.game = tw_game_create(&desc, &(tw_run_desc){.host = &host}, NULL);
    assert_non_null(scene.game);
}

/// On a screen of 320 by 180. Either argument may be NULL.
static inline void start(change_fn *enter, const tw_draw_system *draw) {
    start_on((tw_screen_desc){0}, enter, draw);
}

/// Runs a step whose only system is `change`, which may be NULL.
static inline void step(change_fn *change) {
    scene.change = change;
    tw_game_step(scene.game);
    scene.change = NULL;
}

/// Spawns a sprite with the given fields at (x, y).
#define spawn_sprite(world, x, y, ...) \
    tw_spawn(world, TW(tw_transform, .position = {x, y}), TW(tw_sprite, __VA_ARGS__))

#define scene_test(test) cmocka_unit_test_teardown(test, end_scene)
