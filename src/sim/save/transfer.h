// The whole game as bytes that another machine loads exactly, for joining a match. It is a slot's
// document that also keeps what a slot leaves to the player, after all else that rules can read. It
// enters a step as a `TW_PAYLOAD_STATE`, so replays hold it; docs/formats.md gives the bytes.
#pragma once

#include "base/wire.h"
#include "sim/game/layers.h"

/// Appends the state, between steps. Fails if it would be too large to load.
bool tw_game_export(tw_game *game, tw_buffer *out, tw_failure *failure);

/// Takes any bytes, and loads them over a predicted game, to learn whether its owner could. They
/// are checked as a slot is. After a failure the game is as it was.
bool tw_game_try_import(tw_game *predicted, tw_wire state, tw_failure *failure);

/// For a step, in an entered game. The failure is worded to follow "the state".
tw_loading tw_game_import(tw_game *game, tw_wire state, tw_failure *failure);

// ---- A guest's saves ---------------------------------------------------------------------------

/// From now on the game's slots are in memory and start empty, its profile is not written, and its
/// `closing` hook does not run. Its settings are still kept. First, if it has stepped, it saves as
/// it would if it were closed.
void tw_saves_become_guest(tw_game *game);

/// For when the game's own state is back: its slots and profile are its own again.
void tw_saves_stop_being_guest(tw_game *game);

/// Has the next live step learn this machine's settings and these volumes, which a match has kept
/// from the state.
void tw_saves_answer_settings(tw_game *game, const tw_volumes *volumes);
