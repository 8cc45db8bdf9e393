// Saving a run as a walk with a frame check. The program runs itself to write the walk, and again
// to play it and record its frame, so the game goes on meanwhile and what is saved is known to
// pass.
#pragma once

#include "base/buffer.h"
#include "host/app/app.h"

/// All zeros is idle.
typedef struct tw_walk_saver {
    struct SDL_Process *process; ///< NULL if it is idle.
    bool is_written;             ///< The process is the one that plays the walk.
    char *program, *walk_path, *replay_path, *frame_name;
    tw_buffer output;
} tw_walk_saver;

typedef enum tw_saving {
    TW_SAVING_NO_NEWS,
    TW_SAVING_DONE,
    TW_SAVING_FAILED,
} tw_saving;

/// Starts on the first `steps` steps of the run. The walk gets a new name in `folder`.
bool tw_walk_saver_start(tw_walk_saver *saver, tw_runner *runner, uint64_t steps,
                         const char *folder, tw_failure *failure);

/// It never waits. With news, `message` says where the walk went or what went wrong.
tw_saving tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message);
