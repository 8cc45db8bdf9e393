// The parts of playing a replay that a host which makes the game itself needs.
#pragma once

#include "play/replay/read.h"

/// Fails if the replay was made by a game with another title.
bool tw_replay_is_of(const tw_replay *replay, const tw_game_desc *desc, tw_failure *failure);

/// Goes back to the start, and returns the `opening` for `tw_game_create_again`.
const tw_step_input *tw_replay_restart(tw_replay *replay, bool is_unverified);

/// After the last step, draws or runs the frame hook if that is where the recorded game crashed.
void tw_replay_repeat_crash(const tw_replay *replay, tw_game *game);
