// Bringing the state up to the maps as they are, after a slot is loaded or a file is reloaded. What
// the game has changed stays, what only the file has changed follows it, and what is lost is named.
#pragma once

#include <tickwork/game.h>

/// In every world, whether it runs or not. Returns whether anything has changed.
bool tw_reconcile_maps(tw_game *game);

/// A game writes a tile sprite's gid itself, so each step ends by noting which tile that means.
/// Returns whether any has changed.
bool tw_reconcile_tile_sprites(tw_world *world);
