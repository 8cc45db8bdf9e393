// What every program links of maps: the calls that go on to them, if they are there.
#include "sim/maps/linking.h"

const tw_map_calls *tw_linked_maps;

bool tw_reconcile_any_maps(tw_game *game) {
    return tw_linked_maps && tw_linked_maps->reconcile_maps(game);
}

bool tw_reconcile_any_tile_sprites(tw_world *world) {
    return tw_linked_maps && tw_linked_maps->reconcile_tile_sprites(world);
}
