// Putting a game together from all the layers of sim, beyond the public `tw_game_create`.
#pragma once

#include "sim/game/game.h"

/// As `tw_game_create`, for a replay: the first enter hooks get their measurements from `opening`,
/// which is that of the recorded game. With NULL, they ask the host.
tw_game *tw_game_create_again(const tw_game_desc *desc, const tw_run_desc *run,
                              const tw_step_input *opening, tw_failure *failure);
