// Runs a test inside a game's step, and makes terrains from pictures and at random.
#pragma once

#include "support/game.h"
#include <tickwork/tickwork.h>

static struct {
    tw_game *game;
    kept_log log;
    void (*body)(tw_world *world);
} rig;

static inline void run_body(tw_world *world) {
    rig.body(world);
}

/// Runs `body` as the only system of one more step of this test's game.
static inline void in_a_step(void (*body)(tw_world *world)) {
    static const tw_system systems[] = {{.name = "body", .run = run_body}, {0}};
    static const tw_scene_desc scene = {.systems = systems};
    if (!rig.game)
        rig.game = make_game((tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)}, 1);
    rig.body = body;
    tw_game_step(rig.game);
}

static inline int end_game(void **state) {
    int errors = rig.log.errors;
    if (errors > 0)
        print_error("%s", rig.log.text);
    tw_game_destroy(rig.game);
    memset(&rig, 0, sizeof rig);
    return -errors;
}

/// Defines a test whose body is a step. Any error that it does not expect fails it.
#define STEP_TEST(name)                       \
    static void name##_step(tw_world *world); \
    static void name(void **state) {          \
        in_a_step(name##_step);               \
    }                                         \
    static void name##_step(tw_world *world)
#define step_test(name) cmocka_unit_test_teardown(name, end_game)

static inline void expect_error(const char *part) {
    assert_int_equal(rig.log.errors, 1);
    assert_contains(rig.log.text, part);
    keep_in(&rig.log);
}

#define assert_cell(cell, expected_x, expected_y) \
    (assert_int_equal((cell).x, expected_x), assert_int_equal((cell).y, expected_y))

/// `#` is a wall, a digit is its cost, and all else costs 1.
#define LAND(...) land_from((const char *[]){__VA_ARGS__, NULL})
static inline tw_terrain land_from(const char *const *rows) {
    int height = 0;
    while (rows[height])
        height++;
    tw_terrain land = tw_terrain_make((tw_cell_rect){0, 0, (int)strlen(rows[0]), height});
    TW_EACH_CELL(cell, land.cells) {
        char letter = rows[cell.y][cell.x];
        bool is_digit = letter >= '1' && letter <= '9';
        tw_set_cost(land, cell, letter == '#' ? TW_WALL : is_digit ? letter - '0' : 1);
    }
    return land;
}

static inline tw_terrain random_land(tw_random *random, int side, int dearest) {
    tw_cell_rect cells;
    cells.x = tw_random_int(random, -20, 20);
    cells.y = tw_random_int(random, -20, 20);
    cells.width = tw_random_int(random, 1, side);
    cells.height = tw_random_int(random, 1, side);
    float walls = tw_random_float(random, 0, 0.4f);
    tw_terrain land = tw_terrain_make(cells);
    TW_EACH_CELL(cell, cells)
        tw_set_cost(land, cell,
                    tw_random_chance(random, walls) ? TW_WALL : tw_random_int(random, 1, dearest));
    return land;
}

static inline tw_cell random_cell(tw_random *random, tw_terrain land) {
    int x = land.cells.x + tw_random_int(random, 0, land.cells.width - 1);
    return tw_cell_xy(x, land.cells.y + tw_random_int(random, 0, land.cells.height - 1));
}
