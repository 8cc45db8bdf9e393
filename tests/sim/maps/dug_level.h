// A level that a player has changed in every way. fixtures/slot-dug.save holds it as the first
// release saved it, after one step.
#pragma once

#include "sim/tiles/rig.h"

#define DUG_TILES TILESET("<tile id='0'>" SHAPES("<object width='16' height='16'/>") "</tile>")
#define DUG_LAYERS                                                                \
    LAYER("id='1' name='Ground'", 3, 1, "", "1,1,0")                              \
    LAYER("id='2' name='Roof'", 3, 1, "", "2,2,2")                                \
    LAYER("id='3' name='Fog'", 3, 1, "", "3,3,3")                                 \
    "<objectgroup id='4' name='Things'><object id='7' name='sign' gid='5' x='0' " \
    "y='16'/></objectgroup>"
#define DUG_LEVEL MAP(3, 1, DUG_TILES DUG_LAYERS)

static inline void dig_level(tw_world *world) {
    tw_entity ground = tw_find_layer(world, rig.map, "Ground");
    tw_entity roof = tw_find_layer(world, rig.map, "Roof");
    tw_set_cell(world, ground, (tw_cell){0, 0}, 0);
    tw_set_cell(world, ground, (tw_cell){2, 0}, 1 | TW_FLIP_X);
    tw_tint_cell(world, ground, (tw_cell){1, 0}, tw_rgba(1, 0.5f, 0, 1));
    tw_get(world, roof, tw_layer_look)->hidden = true;
    tw_get(world, roof, tw_transform)->position.x = 5;
    tw_remove(world, tw_find_layer(world, rig.map, "Fog"));
}
