// Hot reloading: looks for changed assets and shaders while a person plays a development build.
#pragma once

#include <tickwork/game.h>

typedef struct tw_hot_reload tw_hot_reload;

/// It watches each registered shader that has a recipe, and whose build folder is still there.
tw_hot_reload *tw_hot_reload_create(void);

/// Ends any compiler that is running. Call it after the game is destroyed, which may hold its
/// shaders. NULL is ignored.
void tw_hot_reload_destroy(tw_hot_reload *reload);

/// Call it between steps, as often as each frame. It takes about half a millisecond at most, unless
/// something loads. NULL is ignored.
void tw_hot_reload_poll(tw_hot_reload *reload, tw_game *game);

/// The part of that which starts a compiler for each shader with a file that changed before the
/// last call and has stayed so, and gives the game those that are ready. It never waits. Returns
/// whether work is under way.
bool tw_hot_reload_poll_shaders(tw_hot_reload *reload, tw_game *game);
