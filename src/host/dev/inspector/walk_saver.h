// Saves a run as a walk with a frame check. The program runs itself to write the walk, and again
// to play it and record its frame, so the game goes on meanwhile and what is saved is known to
// pass.
#pragma once

#include "base/arena.h"
#include "host/dev/development.h"
#include "host/os/process.h"

/// All zeros is idle.
typedef struct tw_walk_saver {
    tw_process process; ///< It runs unless the saver is idle.
    bool is_written;    ///< The process is the one that plays the walk.
    int number;         ///< The walk and its frame are both named "played-NUMBER".
    tw_arena paths;
    const char *program, *walk_path, *replay_path;
} tw_walk_saver;

/// Starts on the first `steps` steps of the run. The walk gets a new name in `folder`.
bool tw_walk_saver_start(tw_walk_saver *saver, const tw_inspected_run *run, uint64_t steps,
                         const char *folder, tw_failure *failure);

/// It never waits. Returns true once the saving is over, and only then sets `has_failed` and
/// `message`, which says where the walk went or what went wrong.
bool tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message, bool *has_failed);
