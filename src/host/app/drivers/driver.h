// A driver plays the game in place of a person: a walk, a replay, an exploration or a soak. The
// players themselves are in play/; a driver joins one to the app's flags, files and exit status.
#pragma once

#include <tickwork/record.h>

typedef struct tw_app tw_app;

/// Any function may be NULL. They are called between steps, on whichever thread holds the game. A
/// driver ends the run by stopping or failing it; no step follows, even from `before_step`. While
/// it drives, the window's devices and size are ignored, and nothing rumbles.
typedef struct tw_driver {
    void *user;
    bool needs_gpu;      ///< The run fails at its start without one.
    bool is_soak;        ///< It plays on when the game quits, and its replay says so.
    uint64_t step_count; ///< How many steps it can play without a crash, if it knows; otherwise 0.

    void (*begin)(void *user, tw_app *app);       ///< The game is made: this is step 0.
    void (*before_step)(void *user, tw_app *app); ///< The place to post input.
    void (*after_step)(void *user, tw_app *app);
    /// The run is over, for any reason, and the outputs come next. Only after `begin`.
    void (*end)(void *user, tw_app *app);
    /// Frees `user`. The game is gone, or was never made; the recorder is still there.
    void (*close)(void *user, tw_app *app);
} tw_driver;

/// Opens the driver that the flags ask for, if any, before the game is made. It fills in
/// `app->driver`, and may change `app->run_desc`, but for a seed that the user gave. After a
/// failure there is nothing to close.
bool tw_open_driver(tw_app *app, tw_failure *failure);
