// Hot reloading: looks for changed assets and shaders while a person plays a development build.
#pragma once

#include <tickwork/game.h>

typedef struct tw_hot_reload tw_hot_reload;

tw_hot_reload *tw_hot_reload_create(void);

/// Call it after the game is destroyed, which may hold its shaders. NULL is ignored.
void tw_hot_reload_destroy(tw_hot_reload *reload);

/// Call it between steps, as often as each frame. It takes about half a millisecond at most, unless
/// something loads. NULL is ignored.
void tw_hot_reload_poll(tw_hot_reload *reload, tw_game *game);
