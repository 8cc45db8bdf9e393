// A driver plays the game in place of a person: a walk, a replay, an exploration or a soak. The
// players themselves are in play/; a driver joins one to the app's flags, files and exit status.
#pragma once

#include "host/app/app.h"
#include "play/compare/trace.h"
#include "play/replay/playback.h"
#include "play/walk/from_replay.h"

// Each is called before the game is made. It fills in `app->driver`, and may change
// `app->run_desc`, but for a seed that the user gave. After a failure there is nothing to close.
bool tw_open_walk_driver(tw_app *app, tw_failure *failure);
bool tw_open_replay_driver(tw_app *app, tw_failure *failure);
bool tw_open_explore_driver(tw_app *app, tw_failure *failure);
void tw_open_soak_driver(tw_app *app);

// ---- soak_monitor.c ----------------------------------------------------------------------------

typedef struct tw_soak_monitor tw_soak_monitor;

/// For a run of `steps`, whose driver holds `driver_bytes` that are not to count as the game's.
tw_soak_monitor *tw_soak_monitor_create(tw_app *app, uint64_t steps, size_t driver_bytes);

/// Call it when the game is made, and after each step. False if it has failed the run.
bool tw_soak_monitor_step(tw_soak_monitor *monitor);

/// Prints what it saw, and judges the memory of a run that has had all its steps.
void tw_soak_monitor_end(tw_soak_monitor *monitor);

/// Judges the exit hooks, and frees it. Call it once the game is gone. NULL is ignored.
void tw_soak_monitor_close(tw_soak_monitor *monitor);

/// Fails the run, and names the seed that repeats it.
void tw_soak_fail(tw_app *app, const char *cause);

// ---- replay.c, to_walk.c and replay_update.c ---------------------------------------------------

typedef struct tw_replay_driver {
    tw_replay *replay;
    tw_trace *trace;         ///< NULL without `--trace`.
    tw_soak_monitor *soak;   ///< NULL unless a soak made the replay.
    tw_converter *converter; ///< NULL without `--to-walk`.
    tw_failure outdated; ///< In a run that renews the replay: the first hash that differs, or "".
} tw_replay_driver;

/// For `--to-walk`. It lacks `user`, which is a `tw_replay_driver`, and `close`.
extern const tw_driver tw_to_walk_driver;

/// For `--update`, when the game is made and after each step. False if it has failed the run.
bool tw_replay_update_step(tw_replay_driver *self, tw_app *app);

/// Replaces the file if the run has not failed and the file is out of date, and says which. Call it
/// once the game is gone.
void tw_replay_update_finish(const tw_replay_driver *self, tw_app *app);
