// A game for tests of queries, tiles and movers. It runs under the sync test, and physics' records
// are validated after each step.
#pragma once

#include "sim/physics/world.h"
#include "support/game.h"
#include <tickwork/physics.h>
#include <tickwork/record.h>

typedef struct level {
    tw_game *game;
    tw_scene_desc scene;
    tw_system systems[2];
    tw_sync_test *sync;
    kept_log log;
    const tw_world *world;
} level;

/// `play` may be NULL.
static inline void open_level(level *it, void (*enter)(tw_world *), void (*play)(tw_world *)) {
    *it = (level){.scene = {.enter = enter}, .systems = {{.name = "play", .run = play}}};
    it->scene.systems = play ? it->systems : NULL;
    it->game = make_game((tw_game_desc){.scene = &it->scene, .log = keep_in(&it->log)}, 1);
    it->sync = tw_sync_test_create(it->game, 1);
    it->world = tw_game_scene(it->game);
    tw_game_select(it->game);
}

static inline void run_level(level *it, int steps) {
    tw_failure failure;
    tw_game_select(it->game);
    while (steps-- > 0)
        if (!tw_sync_test_step(it->sync, &failure) ||
            !tw_physics_validate(tw_game_scene(it->game), &failure))
            fail_msg("%s", failure.text);
    it->world = tw_game_scene(it->game);
    tw_game_select(it->game);
}

static inline void close_level(level *it, int errors) {
    if (it->log.errors != errors || it->log.warnings > 0)
        fail_msg("%s", it->log.text);
    tw_sync_test_destroy(it->sync);
    tw_game_destroy(it->game);
}

static inline tw_vec2 place_of(const tw_world *world, const char *name) {
    return tw_get(world, tw_find(world, name), tw_transform)->position;
}

static inline tw_entity spawn_block(tw_world *world, tw_rect rect) {
    return tw_spawn(
        world, TW(tw_transform, .position = {rect.x + rect.width / 2, rect.y + rect.height / 2}),
        TW(tw_collider, .shape = tw_box(rect.width, rect.height)));
}

static inline tw_entity spawn_grid(tw_world *world, tw_vec2 corner, tw_tile_grid grid) {
    return tw_spawn(world, TW(tw_name, "grid"), TW(tw_transform, .position = corner),
                    TW_FROM(tw_tile_grid, &grid));
}

/// One row of cells of 16, whose top is at y = 100.
static inline void spawn_row(tw_world *world, tw_tile tile, int length) {
    tw_tile_grid grid = tw_tile_grid_make(16, length, 1);
    for (int x = 0; x < length; x++)
        tw_set_tile(&grid, x, 0, tile);
    spawn_grid(world, tw_xy(0, 100), grid);
}
