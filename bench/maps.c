// What a map's size costs: 2,000 by 2,000 cells against 100 by 100, seen through the same camera.
#include "bench.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"

enum {
    ROUNDS = 301,
    CELL = 16,
    SEEN_CELLS = 1280 / CELL * (720 / CELL),
    SHELF_ROWS = 10, ///< From one row of rock to the next.
};

static tw_layer_data plant_trees(tw_map_data *map) {
    int across = map->layout.width / SHELF_ROWS, count = across * across;
    tw_object_data *trees = tw_map_data_alloc(map, (size_t)count, sizeof *trees);
    for (int i = 0; i < count; i++) {
        tw_cell cell = {i % across * SHELF_ROWS, i / across * SHELF_ROWS};
        trees[i] = (tw_object_data){.shape = TW_OBJECT_TILE,
                                    .gid = 9,
                                    .opacity = 1,
                                    .position = tw_layout_center(&map->layout, cell)};
    }
    return TW_MAKE(tw_layer_data, .kind = TW_LAYER_OBJECT, .objects = trees, .object_count = count);
}

static void fill_layers(tw_map_data *map) {
    tw_map_cells *sky = tw_map_data_cells(map), *rock = tw_map_data_cells(map);
    for (int y = 0; y < map->layout.height; y++)
        for (int x = 0; x < map->layout.width; x++) {
            tw_map_cells_put(sky, (tw_cell){x, y}, &(tw_gid){2 + (tw_gid)(x * 7 + y * 13) % 60}, 1);
            tw_map_cells_put(rock, (tw_cell){x, y}, &(tw_gid){y % SHELF_ROWS == 0}, 1);
        }
    tw_layer_data layers[] = {TW_MAKE(tw_layer_data, .cells = sky),
                              TW_MAKE(tw_layer_data, .cells = rock), plant_trees(map)};
    map->layers = tw_map_data_copy(map, layers, TW_COUNT(layers), sizeof *layers);
    map->layer_count = TW_COUNT(layers);
}

TW_TILEMAP(Large, .layout = {.width = 2000, .height = 2000}, .image = "sheet.png",
           .tiles = {{1, .shape = TW_TILE_SOLID}}, .build = fill_layers);
TW_TILEMAP(Small, .layout = {.width = 100, .height = 100}, .image = "sheet.png",
           .tiles = {{1, .shape = TW_TILE_SOLID}}, .build = fill_layers);

// `corner` is on a multiple of the shelves and of physics' patches, so both games do the same.
static void populate(tw_world *world, const char *map, float corner) {
    tw_spawn_map(world, tw_tilemap(map));
    tw_vec2 middle = {corner + 50 * CELL, corner + 50 * CELL};
    tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = middle));
    for (int i = 0; i < 20; i++) {
        tw_transform at =
            TW_MAKE(tw_transform, .position = {middle.x + 20 * (float)(i - 10), middle.y - 5});
        tw_spawn(world, TW_FROM(tw_transform, &at), TW(tw_collider, .shape = tw_box(10, 10)),
                 i % 2 ? TW(tw_mover) : TW(tw_body, .never_sleeps = true));
    }
}

static void enter_large(tw_world *world) {
    populate(world, "Large", 960 * CELL);
}

static void enter_small(tw_world *world) {
    populate(world, "Small", 0);
}

static bool load_sheet(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = tw_pixels_make(8 * CELL, 8 * CELL);
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

typedef struct side {
    tw_game *game;
    tw_snapshot *snapshot;
} side;

static void draw(void *user) {
    const side *it = user;
    const tw_draw_list *list = tw_game_draw(it->game, 1280, 720, 1);
    if (list->quad_count < SEEN_CELLS || list->batch_count != 1)
        bench_fail("the map did not fill the view in one draw call");
}

static void step(void *user) {
    const side *it = user;
    tw_game_step(it->game);
    tw_game_hash(it->game);
    tw_game_snapshot(it->game, it->snapshot);
}

static bench_result race(void (*run)(void *user), const char *unit) {
    static const tw_scene_desc scenes[] = {{.enter = enter_large}, {.enter = enter_small}};
    static const tw_host host = {.load_image = load_sheet};
    side sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = (side){bench_game(&scenes[i], &host), tw_snapshot_create()};
    bench_result result =
        bench_race((bench_side){run, &sides[0]}, (bench_side){run, &sides[1]}, ROUNDS, 1000);
    for (int i = 0; i < 2; i++) {
        tw_snapshot_destroy(sides[i].snapshot);
        tw_game_destroy(sides[i].game);
    }
    result.unit = unit;
    result.peer = "a map of 100x100";
    return result;
}

bench_result bench_map_draw(void) {
    return race(draw, "us/draw list");
}

bench_result bench_map_step(void) {
    return race(step, "us/step, hash and snapshot");
}
