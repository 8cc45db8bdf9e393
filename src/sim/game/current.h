// Which game a thread's calls go to. Each module keeps a pointer to its own part of that game, and
// making a game current sets all of them at once.
#pragma once

#include "sim/assets/assets.h"
#include "sim/draw/canvas.h"
#include "sim/ecs/store.h"
#include "sim/input/input.h"
#include "sim/reflect/losses.h"
#include "sim/text/typesetter.h"
#include <tickwork/game.h>

/// All zeros is no game.
typedef struct tw_current {
    tw_game *game;
    tw_context *context;
    const tw_step_time *time;
    const tw_frame_timing *frame_time;
    tw_heap *heap;
    tw_losses *losses;
    tw_requests *requests;
    tw_input *input;
    tw_assets *assets;
    tw_typesetter *typesetter;
    tw_canvas *canvas;
    const tw_theme *theme;
} tw_current;

/// This thread's game, or NULL.
extern _Thread_local tw_game *tw_thread_game;

/// Each returns what was current, to swap back afterwards. `game` may be NULL. Make a
/// game current around calls into its parts, so that what they log reaches its log.
tw_current tw_swap_current(tw_current next);
tw_current tw_make_current(tw_game *game);
