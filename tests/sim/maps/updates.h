// Changing the map under a game's state, by each of the two ways that can happen.
#pragma once

#include "sim/tiles/rig.h"

/// A test that `update`s runs twice: loading a slot in a new game, and reloading the file.
static bool by_slot;

static inline int use_slots(void **state) {
    by_slot = true;
    rig.storage = tw_folder_storage_create(SAVES);
    return 0;
}

static inline int use_reloads(void **state) {
    by_slot = false;
    return 0;
}

#define both_ways(test, teardown)                            \
    {#test " (slot)", test, use_slots, teardown, NULL}, {    \
#test " (reload)", test, use_reloads, teardown, NULL \
    }
#define update_test(test) both_ways(test, end_quiet_rig)
#define noisy_update_test(test) both_ways(test, end_rig)

static inline void update(const char *tmx) {
    if (!by_slot) {
        reload(tmx);
        return;
    }
    tw_entity map = rig.map;
    assert_true(tw_game_save(rig.game, "old", NULL));
    start(NULL, NULL);
    rig.files[0].data = tmx;
    rig.map = map;
    assert_true(tw_game_load(rig.game, "old", NULL));
    steps(1, NULL);
}

static inline tw_entity layer_named(const char *name) {
    tw_entity layer = tw_find_layer(now(), rig.map, name);
    assert_false(tw_is_none(layer));
    return layer;
}

static inline tw_gid gid_at(const char *layer, int x, int y) {
    return tw_get_cell(now(), layer_named(layer), (tw_cell){x, y});
}

#define SHEET(first, name, columns, rows, tiles)                                          \
    "<tileset firstgid='" #first "' name='" name "' tilewidth='1' tileheight='1'><image " \
    "source='" name ".png' width='" #columns "' height='" #rows "'/>" tiles "</tileset>"
#define COLLECTION(first, name, tiles) \
    "<tileset firstgid='" #first "' name='" name "'>" tiles "</tileset>"
#define CLASS(id, name) "<tile id='" #id "' type='" name "'/>"
#define PICTURE(id, name, file) \
    "<tile id='" #id "' type='" name "'><image source='" file "' width='1' height='1'/></tile>"
