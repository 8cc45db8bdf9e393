// Renews a replay, for `--update`. Its input plays while the run is recorded in memory, and the
// file is replaced in one move, only after every step and the exit hooks have gone well.
#pragma once

#include "host/app/drivers/driver.h"
#include "play/inspect/faults.h"
#include "play/replay/read.h"

/// Start from all zeros.
typedef struct tw_replay_update {
    tw_error_watch errors;
    tw_failure mismatch; ///< The first between the old hashes and the new, or "".
} tw_replay_update;

/// Call it when the game is made, and after each step. False if it has failed the run.
bool tw_replay_update_step(tw_replay_update *update, const tw_replay *replay, tw_app *app);

/// Replaces the file if the run has not failed and the file is out of date, and says which. Call it
/// once the game is gone.
void tw_replay_update_finish(tw_replay_update *update, const tw_replay *replay, tw_app *app);
