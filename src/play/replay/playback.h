// Playing and verifying a replay, beyond the public header, for a host that makes the game itself.
#pragma once

#include "play/replay/read.h"

/// Fails if the replay was made by a game with another title.
bool tw_replay_is_of(const tw_replay *replay, const tw_game_desc *desc, tw_failure *failure);

/// Goes back to the start, and returns the `opening` for `tw_game_create_again`.
const tw_step_input *tw_replay_restart(tw_replay *replay, bool is_unverified);

/// After the last step, draws or runs the frame hook if that is where the recorded game crashed.
void tw_replay_repeat_crash(const tw_replay *replay, tw_game *game);

/// Whether the engine that computed its hashes computes other steps or hashes than this one.
bool tw_replay_is_from_other_engine(const tw_replay *replay);

/// As `tw_replay_verify`, but also for a replay that was started unverified.
bool tw_replay_compare(const tw_replay *replay, const tw_game *game, tw_failure *failure);

/// As `tw_replay_verify`, but another engine's hashes do not stop the play: their first difference
/// is kept in `replay->mismatch`, and the rest of the input plays unverified.
bool tw_replay_follow(tw_replay *replay, const tw_game *game, tw_failure *failure);

/// Fails if matching the replay would prove too little: it was cut short, or lacks hashes.
bool tw_replay_is_whole(const tw_replay *replay, tw_failure *failure);

/// The name of an action that the input has used so far and the game lacks, or NULL.
const char *tw_replay_find_lost_action(const tw_replay *replay, const tw_game *game);
