// Looking for changed assets and shaders while a person plays a development build.
#pragma once

#include "host/app/options.h"
#include <tickwork/game.h>

typedef struct tw_reloading tw_reloading;

/// Before any game runs.
void tw_enable_reloading(void);

/// NULL for a run in which nothing may reload: a shipping build, a headless run or a driven one.
tw_reloading *tw_reloading_create(const tw_options *options);

/// Call it after the game is destroyed, which may hold its shaders. NULL is ignored.
void tw_reloading_destroy(tw_reloading *reloading);

/// Call it between steps, as often as each frame. It takes about half a millisecond at most, unless
/// something loads. NULL is ignored.
void tw_reloading_poll(tw_reloading *reloading, tw_game *game);
