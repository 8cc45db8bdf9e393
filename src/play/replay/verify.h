// Whether a game does what its replay recorded and, if not, why; and whether the replay proves it.
#pragma once

#include "play/replay/read.h"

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
