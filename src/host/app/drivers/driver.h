// What plays a game in place of a person: a walk, a replay or an exploration.
#pragma once

#include <tickwork/game.h>

typedef struct tw_runner tw_runner;

/// Any function may be NULL. They are called between steps, on whichever thread holds the game. A
/// driver ends the run with `tw_runner_stop` or `tw_runner_fail`; no step follows either, even from
/// `before_step`. While it drives, the window's devices and size are ignored, and nothing rumbles.
typedef struct tw_driver {
    void *user;
    bool needs_gpu;      ///< The run fails at its start without one; see also `tw_runner_renderer`.
    bool is_soak;        ///< It plays on when the game quits, and its replay says so.
    uint64_t step_count; ///< How many steps it can play without a crash, if it knows; otherwise 0.

    void (*begin)(void *user, tw_runner *runner);       ///< The game is made: this is step 0.
    void (*before_step)(void *user, tw_runner *runner); ///< The place to post input.
    void (*after_step)(void *user, tw_runner *runner);
    /// The run is over, for any reason, and the outputs come next. Only after `begin`.
    void (*end)(void *user, tw_runner *runner);
    void (*close)(
        void *user); ///< The game is gone, or was never made. The recorder is still there.
} tw_driver;

/// Opens the driver that the flags ask for, if any, before the game is made. An opener fills
/// `runner->driver`, and may change `runner->run` (but leaves a seed that `options.has_seed`
/// marks as the user's). If it fails it leaves nothing to close, and the exit status is 2.
bool tw_open_driver(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure);
