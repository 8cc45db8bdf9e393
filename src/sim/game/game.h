// What the folders above need in order to host a game, beyond the public header.
#pragma once

#include "base/hash.h"
#include "sim/game/current.h"
#include <tickwork/game.h>

tw_context *tw_game_context(tw_game *game);
tw_input *tw_game_input(const tw_game *game);
tw_assets *tw_game_assets(const tw_game *game);
tw_canvas *tw_game_canvas(const tw_game *game);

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
