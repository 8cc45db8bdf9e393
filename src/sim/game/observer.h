// The one way to watch a game from outside. Recorders, the sync test, audio, the window and the
// inspector each add a table of functions, which the game calls and which must not change its
// state.
#pragma once

#include "sim/input/state.h"
#include <tickwork/game.h>

/// The name of the stage that ends a step, unless that step loads a slot.
#define TW_LAST_STAGE "the step's finish"

/// Any may be NULL. They run on the thread that runs the game, in the order in which observers were
/// added, and must not add or remove one.
typedef struct tw_observer {
    /// Around each live step, but not one that is run again. Afterwards, `input` also holds what
    /// the step measured.
    void (*before_step)(const tw_game *game, const tw_step_input *input, void *user);
    void (*after_step)(const tw_game *game, const tw_step_input *input, void *user);

    /// After each system, hook and stage of the engine's own, in any step.
    void (*after_stage)(const tw_game *game, const char *name, void *user);

    /// After a step or a frame hook, for each request that the game does not serve itself.
    void (*on_request)(tw_value request, void *user);

    /// Draws in each world that is shown, after that world's own draw systems.
    void (*draw_world)(const tw_world *world, void *user);

    /// The game is about to be freed, and must not be used any more.
    void (*on_destroy)(void *user);
} tw_observer;

/// `observer` is not copied, so make it static. One table may be added with several `user`s.
void tw_game_add_observer(tw_game *game, const tw_observer *observer, void *user);

/// Does nothing if that pair was never added.
void tw_game_remove_observer(tw_game *game, const tw_observer *observer, const void *user);

bool tw_game_has_observer(const tw_game *game, const tw_observer *observer);

/// While this is on, no observer is told of requests. The game's own `serve` hook still is.
void tw_game_withhold_requests(tw_game *game, bool on);
