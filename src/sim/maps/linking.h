// Maps, and the physics that they bring, are a third of the engine, so a program links them only if
// it could come to have any: if it names a map, has a decoder for maps, loads slots, or makes games
// with a host of its own. The rest of the engine reaches them through pointers that are then set.
#pragma once

#include <tickwork/game.h>

/// It does nothing. To call it from a file is to have maps in each program that links that file.
void tw_link_maps(void);

/// As those of reconcile.h, but false at once in a program with no maps.
bool tw_reconcile_any_maps(tw_game *game);
bool tw_reconcile_any_tile_sprites(tw_world *world);

typedef struct tw_map_calls {
    bool (*reconcile_maps)(tw_game *game);
    bool (*reconcile_tile_sprites)(tw_world *world);
} tw_map_calls;

/// NULL in a program with no maps. It does not change once `main` has begun.
extern const tw_map_calls *tw_linked_maps;
