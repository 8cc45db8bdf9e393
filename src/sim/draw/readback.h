// A picture that a GPU may still be drawing, so that whoever asked for it need not wait.
#pragma once

#include <tickwork/game.h>

/// The first member of whatever its maker needs.
typedef struct tw_readback {
    /// On any thread. It waits, but not for ever; the pixels are empty if none have come.
    tw_pixels (*read)(struct tw_readback *readback);
    void (*destroy)(struct tw_readback *readback);
} tw_readback;

/// A `tw_photographer` that does not wait. NULL if it cannot draw.
typedef tw_readback *tw_readback_starter(tw_game *game, int width, int height, void *user);

/// Takes the place of the game's photographer, until `tw_game_set_photographer` is called.
void tw_game_set_readback_starter(tw_game *game, tw_readback_starter *starter, void *user);
