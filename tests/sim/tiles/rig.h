// A game whose one map is a TMX text in memory. Its steps run under the sync test.
#pragma once

#include "host/formats/readers.h"
#include "support/game.h"
#include "support/memory_host.h"
#include <stdlib.h>
#include <tickwork/tickwork.h>

typedef void change_fn(tw_world *world);

static struct {
    tw_game *game;
    kept_log log;
    memory_file files[2];
    tw_host host;
    tw_storage *storage;
    tw_map_options options;
    tw_screen_desc screen;
    change_fn *enter, *change;
    tw_entity map;
} rig;

#define MAP_OF(attributes, inside) "<map " attributes ">" inside "</map>"
#define MAP(width, height, inside)                                                       \
    MAP_OF("orientation='orthogonal' tilewidth='16' tileheight='16' width='" #width "' " \
           "height='" #height "'",                                                       \
           inside)
#define TILESET(tiles)                                                 \
    "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>" \
    "<image source='sheet.png' width='48' height='48'/>" tiles "</tileset>"
#define LAYER(attributes, width, height, properties, cells)                     \
    "<layer " attributes " width='" #width "' height='" #height "'>" properties \
    "<data encoding='csv'>" cells "</data></layer>"
#define PROPERTIES(inside) "<properties>" inside "</properties>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"

/// "sheet.png" is 3x3 tiles of 16: a green one, the fifth, among magenta ones. Any other image is
/// grey and of the size in its name, as "8x24.png" is.
static inline bool load_rig_image(void *user, const char *name, tw_pixels *pixels,
                                  tw_failure *failure) {
    char *rest = NULL;
    bool is_sheet = strcmp(name, "sheet.png") == 0;
    int width = is_sheet ? 48 : (int)strtol(name, &rest, 10);
    *pixels = tw_pixels_make(width, is_sheet ? 48 : (int)strtol(rest + 1, NULL, 10));
    for (int i = 0; i < pixels->width * pixels->height; i++) {
        bool is_green = i % width / 16 == 1 && i / width / 16 == 1;
        memcpy(pixels->rgba + (size_t)i * 4,
               !is_sheet  ? "\x80\x80\x80\xff"
               : is_green ? "\0\xff\0\xff"
                          : "\xff\0\xff\xff",
               4);
    }
    return pixels->rgba || tw_fail(failure, "there is no such image");
}

static inline void enter_rig(tw_world *world) {
    if (rig.files[0].data)
        rig.map = tw_spawn_map_with(world, tw_tilemap("level.tmx"), rig.options);
    if (rig.enter)
        rig.enter(world);
}

static inline void change_rig(tw_world *world) {
    if (rig.change)
        rig.change(world);
}

static inline tw_game *make_rig_game(void) {
    static const tw_system systems[] = {{.name = "change", .run = change_rig}, {0}};
    static const tw_scene_desc scene = {.enter = enter_rig, .systems = systems};
    tw_game_desc desc = {.scene = &scene, .screen = rig.screen, .log = keep_in(&rig.log)};
    return tw_game_create(&desc, &(tw_run_desc){.host = &rig.host, .storage = rig.storage}, NULL);
}

/// Either may be NULL. `enter` runs once the map has been spawned.
static inline void start(const char *tmx, change_fn *enter) {
    tw_game_destroy(rig.game);
    rig.files[0] = (memory_file){"level.tmx", tmx, 0};
    rig.host = memory_host(rig.files);
    rig.host.load_image = load_rig_image;
    rig.host.load_map = tw_tiled_read;
    rig.enter = enter;
    rig.game = make_rig_game();
    assert_non_null(rig.game);
}

/// Runs steps in each of which `change`, which may be NULL, is the only system.
static inline void steps(int count, change_fn *change) {
    rig.change = change;
    tw_sync_test *test = tw_sync_test_create(rig.game, 1);
    tw_failure failure;
    bool holds = true;
    while (holds && count-- > 0)
        holds = tw_sync_test_step(test, &failure);
    tw_sync_test_destroy(test);
    rig.change = NULL;
    if (!holds)
        fail_msg("%s", failure.text);
}

/// Saves another text over the map's file, and runs the step that takes it in.
static inline void reload(const char *tmx) {
    rig.files[0].data = tmx;
    for (int round = 0; round < 2; round++)
        tw_game_check_files(rig.game, 100);
    steps(1, NULL);
}

static inline const tw_world *now(void) {
    tw_game_select(rig.game);
    return tw_game_scene(rig.game);
}

static inline tw_entity named(const char *name) {
    tw_entity entity = tw_find(now(), name);
    assert_false(tw_is_none(entity));
    return entity;
}

static inline tw_vec2 place_of(const char *name) {
    return tw_world_transform(now(), named(name)).position;
}

static inline int end_rig(void **state) {
    tw_game_destroy(rig.game);
    tw_folder_storage_destroy(rig.storage);
    memset(&rig, 0, sizeof rig);
    return 0;
}

static inline int end_quiet_rig(void **state) {
    int complaints = rig.log.errors + rig.log.warnings;
    if (complaints > 0)
        print_error("%s", rig.log.text);
    end_rig(state);
    return -complaints;
}

/// A test that must log no complaint, and one that may.
#define map_test(test) cmocka_unit_test_teardown(test, end_quiet_rig)
#define noisy_map_test(test) cmocka_unit_test_teardown(test, end_rig)
