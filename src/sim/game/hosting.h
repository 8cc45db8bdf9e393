// What the folders above need in order to host a game, beyond the public header.
#pragma once

#include "base/context.h"
#include "base/hash.h"
#include <tickwork/game.h>

/// The game's context, which leads to its input, assets and canvas. Swap it in around calls into
/// those modules, so that what they log reaches the game's log.
tw_context *tw_game_context(tw_game *game);

/// The description, with its defaults filled in.
const tw_game_desc *tw_game_description(const tw_game *game);

/// The frame clock, which `tw_game_begin_frame` advances.
tw_clock *tw_game_clock(tw_game *game);

/// Adds to those who get the requests that the game does not serve itself, such as rumble.
/// `listener` is called after the step, on the thread that ran it.
void tw_game_listen(tw_game *game, void (*listener)(tw_value request, void *user), void *user);

/// Takes away every listener that has this `user`. Not from a listener.
void tw_game_stop_listening(tw_game *game, const void *user);

/// Serves what the first enter hooks asked for, which otherwise waits for a frame or a step.
void tw_game_serve(tw_game *game);

/// Brings the settings into line with a switch that the player made through the window manager.
void tw_game_note_fullscreen(tw_game *game, bool on);

/// Runs the draw systems for a picture of this size in pixels. The list lasts until the next call.
const struct tw_draw_list *tw_game_draw(tw_game *game, int width, int height, float interpolation);
