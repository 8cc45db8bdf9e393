// Bringing a replay up to date. Its input plays while the run is recorded in memory, and the file
// is replaced in one move, only after every step and the exit hooks have gone well.
#pragma once

#include "host/app/drivers/driver.h"
#include "play/inspect/faults.h"
#include "play/replay/read.h"

/// Fill in the first two, and leave the rest zero.
typedef struct tw_renewal {
    tw_runner *runner;
    const tw_replay *replay;
    tw_error_watch errors;
    tw_failure mismatch; ///< The first between the old hashes and the new, or "".
} tw_renewal;

/// Call it when the game is made, and after each step. False if it has failed the run.
bool tw_renewal_step(tw_renewal *renewal);

/// Replaces the file if the run has not failed and the file is out of date, and says which. Call it
/// once the game is gone.
void tw_renewal_finish(tw_renewal *renewal);
