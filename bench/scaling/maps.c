// How the costs of maps grow: their files, objects and cells, and fitting the state to a change.
#include "harness.h"

#include "base/buffer.h"
#include "host/formats/readers.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"
#include <string.h>

typedef struct {
    tw_entity to;
} Link;
TW_COMPONENT(Link, to);

static tw_entity level;

// ---- Files -------------------------------------------------------------------------------------

static tw_buffer file;

static bool read_file(void *user, const char *name, tw_blob *blob, tw_failure *failure) {
    (void)user;
    (void)name;
    if (!tw_blob_make(blob, file.size, failure))
        return false;
    memcpy(blob->data, file.bytes, file.size);
    return true;
}

static uint64_t stamp_file(void *user, const char *name) {
    (void)user;
    return strcmp(name, "level.tmx") == 0 ? file.size : 0;
}

static bool load_sheet(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = tw_pixels_make(64, 64);
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

static const tw_host host = {.read_file = read_file,
                             .stamp_file = stamp_file,
                             .load_image = load_sheet,
                             .load_map = tw_tiled_read};

static void begin_file(int first_gid) {
    file.size = 0;
    tw_buffer_print(&file,
                    "<map orientation='orthogonal' infinite='1' tilewidth='16' tileheight='16'>"
                    "<tileset firstgid='%d' name='set' tilewidth='16' tileheight='16'><image "
                    "source='sheet.png'/>",
                    first_gid);
}

static void spawn_level(tw_world *world) {
    level = tw_spawn_map(world, tw_tilemap("level.tmx"));
}

static void finish(tw_game *game) {
    if (tw_game_error_count(game) > 0)
        bench_fail("the map gave errors");
    tw_buffer_free(&file);
    bench_finish(game);
}

static void write_level(int size, int first_gid) {
    begin_file(first_gid);
    for (int i = 0; i < size; i++)
        tw_buffer_print(&file, "<tile id='%d' type='Kind%d'/>", i, i);
    tw_buffer_print(&file, "</tileset>");
    for (int i = 0; i < size; i++)
        tw_buffer_print(&file,
                        "<layer name='L%d'><data encoding='csv'><chunk x='%d' y='0' width='1' "
                        "height='1'>%d</chunk></data></layer><objectgroup><object id='%d' "
                        "name='O%d'/></objectgroup>",
                        first_gid == 1 ? i : size - 1 - i, i, first_gid + i, i + 1, i);
    tw_buffer_print(&file, "</map>");
}

static void load(int size) {
    static const tw_scene_desc scene = {.enter = spawn_level};
    write_level(size, 1);
    finish(bench_game(&scene, &host));
}
BENCH_SCALING(map_load, load, 300);

static void spawn_and_mark_level(tw_world *world) {
    spawn_level(world);
    int index = 0;
    TW_EACH_CHILD(world, level, layer)
        if (tw_layer_data_of(world, layer)->kind == TW_LAYER_TILE)
            tw_set_cell(world, layer, (tw_cell){0, 1},
                        tw_gid_of_class(tw_tilemap("level.tmx"), tw_format("Kind%d", index++)));
}

static void refit(int size) {
    static const tw_scene_desc scene = {.enter = spawn_and_mark_level};
    write_level(size, 1);
    tw_game *game = bench_game(&scene, &host);
    write_level(size, 10);
    for (int round = 0; round < 2; round++)
        tw_game_check_files(game, 100);
    tw_game_step(game);
    tw_game_select(game);
    const tw_world *world = tw_game_scene(game);
    if (tw_get_cell(world, tw_find_layer(world, level, "L0"), (tw_cell){0, 1}) != 10)
        bench_fail("a cell was not renumbered");
    finish(game);
}
BENCH_SCALING(map_refit, refit, 300);

// ---- Objects -----------------------------------------------------------------------------------

static void name_outsiders_and_spawn_level(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        tw_set_name(world, tw_spawn(world, TW(tw_transform)), "outsider %d", i);
    spawn_level(world);
}

static void refer_by_name(int size) {
    static const tw_scene_desc scene = {.enter = name_outsiders_and_spawn_level};
    begin_file(1);
    tw_buffer_print(&file, "</tileset><objectgroup>");
    for (int i = 0; i < size; i++)
        tw_buffer_print(&file,
                        "<object id='%d' name='object %d' type='Link'><properties><property "
                        "name='to' value='%s %d'/></properties></object>",
                        i + 1, i, i % 2 ? "object" : "outsider", size - 1 - i);
    tw_buffer_print(&file, "</objectgroup></map>");
    finish(bench_game(&scene, &host));
}
BENCH_SCALING(map_references, refer_by_name, 1000);

static void spawn_many_levels(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        spawn_level(world);
}

static void remove_levels(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_placed_map))
        tw_remove(world, entity);
}

static void draw_and_remove_maps(int size) {
    const tw_scene_desc scene = {.enter = spawn_many_levels, .systems = TW_SYSTEMS(remove_levels)};
    begin_file(1);
    tw_buffer_print(&file, "</tileset><objectgroup>");
    for (int i = 1; i <= 4; i++)
        tw_buffer_print(&file, "<object id='%d' name='bush' gid='1' x='16' y='32'/>", i);
    tw_buffer_print(&file, "</objectgroup></map>");
    tw_game *game = bench_game(&scene, &host);
    if (tw_game_draw(game, 320, 180, 1)->quad_count < 4 * (uint32_t)size)
        bench_fail("the maps' objects were not drawn");
    tw_game_step(game);
    if (tw_count(tw_game_scene(game), tw_map_object) > 0)
        bench_fail("objects outlived their maps");
    finish(game);
}
BENCH_SCALING(many_maps, draw_and_remove_maps, 300);

// ---- Cells -------------------------------------------------------------------------------------

TW_TILEMAP(Plain, .image = "sheet.png", .tiles = {{1, .shape = TW_TILE_SOLID}});

static void scatter(tw_world *world, tw_gid gid, tw_color tint) {
    tw_entity layer = tw_find_layer(world, level, "Tiles");
    tw_random random = tw_random_make(1);
    for (int i = 0; i < bench_size; i++) {
        int x = tw_random_int(&random, -50000, 50000);
        tw_cell cell = {x, tw_random_int(&random, -50000, 50000)};
        tw_set_cell(world, layer, cell, gid);
        tw_tint_cell(world, layer, cell, tint);
    }
}

static void scatter_rocks(tw_world *world) {
    level = tw_spawn_map(world, tw_tilemap("Plain"));
    tw_spawn(world, TW(tw_transform), TW(tw_body), TW(tw_collider, .shape = tw_box(8, 8)));
    scatter(world, 1, TW_RED);
}

static void clear_rocks(tw_world *world) {
    if (tw_time()->step == 5)
        scatter(world, 0, TW_WHITE);
}

static void scatter_cells(int size) {
    (void)size;
    const tw_scene_desc scene = {.enter = scatter_rocks, .systems = TW_SYSTEMS(clear_rocks)};
    tw_game *game = bench_game(&scene, &host);
    tw_snapshot *snapshot = tw_snapshot_create();
    for (int i = 0; i < 5; i++) {
        tw_game_hash(game);
        tw_game_snapshot(game, snapshot);
        tw_game_draw(game, 320, 180, 1);
        bench_note_memory();
        tw_game_step(game);
    }
    tw_snapshot_destroy(snapshot);
    finish(game);
}
BENCH_SCALING(scattered_cells, scatter_cells, 2000);
