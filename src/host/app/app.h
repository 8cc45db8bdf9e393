// The app: one run of a game as a program, from its flags to its outputs. It has no loop of its
// own; the platform calls it, through `tw_app_calls`. It is one heap object that owns all it needs,
// so it may outlive the function that made it.
#pragma once

#include "base/arena.h"
#include "host/app/linked_online.h"
#include "host/app/testing.h"
#include "host/audio/linked_speaker.h"
#include "host/dev/development.h"
#include "host/os/this_process.h"
#include "host/platform/loops.h"
#include "host/platform/platform.h"
#include "play/inspect/inspect.h"
#include "sim/input/state.h"

/// What plays the game in place of a person; see drivers/. Any function may be NULL. They are
/// called between steps, on whichever thread holds the game. A driver ends the run by stopping or
/// failing it; no step follows, even from `before_step`. While it drives, the window's devices and
/// size are ignored, and nothing rumbles.
typedef struct tw_driver {
    void *user;
    bool needs_gpu;      ///< The run fails at its start without one.
    bool is_soak;        ///< It plays on when the game quits, and its replay says so.
    uint64_t step_count; ///< How many steps it can play without a crash, if it knows; otherwise 0.

    void (*begin)(void *user, tw_app *app);       ///< The game is made: this is step 0.
    void (*before_step)(void *user, tw_app *app); ///< The place to post input.
    void (*after_step)(void *user, tw_app *app);
    /// In a match, these two take the place of those three, as input is taken some time before its
    /// step is confirmed. The second is also called at the start.
    void (*give_input)(void *user, tw_app *app);
    void (*check_step)(void *user, tw_app *app);
    /// The run is over, for any reason, and the outputs come next. Only after it has begun.
    void (*end)(void *user, tw_app *app);
    /// Frees `user`. The game is gone, or was never made; the recorder is still there.
    void (*close)(void *user, tw_app *app);
} tw_driver;

struct tw_app {
    tw_run_state run;
    tw_game_desc desc;
    tw_arena copies; ///< Of all that `desc` and `options` point at.
    tw_options options;
    bool has_begun;        ///< All of the start went well, so the run has outputs to write.
    bool is_failure_shown; ///< In the window, so that it needs no dialog.

    // What the game is made from. A driver may change these as it opens.
    tw_run_desc run_desc;
    const tw_step_input *opening; ///< See `tw_game_create_again`.
    tw_host *host;
    tw_storage *storage; ///< NULL if the saves are in memory.

    tw_driver driver;         ///< All zeros if a person plays.
    tw_error_watch errors;    ///< What the game has logged, in a run with a driver.
    tw_sync_test *sync_test;  ///< NULL without `--sync-test`.
    tw_recorder *recorder;    ///< Every run has one, for a crash. Only `--record` gives it a file.
    int recording_descriptor; ///< That file's, for a crash to write to; or -1.
    uint64_t flushed_ms;      ///< When that file was last brought up to date.

    tw_online *online;         ///< Only in a game with `ONLINE`.
    tw_window *window;         ///< NULL in a headless run.
    tw_renderer *renderer;     ///< See `tw_app_renderer`.
    tw_speaker *speaker;       ///< NULL in most headless runs.
    tw_inspector *inspector;   ///< Only in a development build that is not headless.
    tw_hot_reload *hot_reload; ///< The same, and only if a person plays.

    // What the process had before the start, and gets back at the finish.
    tw_signals previous_signals;
    tw_platform previous_platform;
};

/// Copies `desc` and `argv`. The finish frees the app. NULL if there is nothing to run, as after
/// `--help` or a bad flag: that has been printed, and `status` is set.
tw_app *tw_app_create(const tw_game_desc *desc, int argc, char *const *argv,
                      tw_exit_status *status);

/// Frees an app that has not been started, or that is finished but for this.
void tw_app_free(tw_app *app);

/// NULL if the run may show no dialog: it may only if a person started a shipped game.
const char *tw_app_dialog_title(const tw_app *app);

/// Shows a failure in a dialog, if the run may, and waits for that to be closed.
void tw_app_tell_player(const tw_app *app, const char *text);

tw_app_calls tw_calls_of_app(tw_app *app);

/// The renderer for `--frame` and a walk's pictures, which is not the window's. It is opened when
/// it is first asked for. NULL if there is no GPU.
tw_renderer *tw_app_renderer(tw_app *app, tw_failure *failure);

/// Whether its exit status is a verdict on the game.
static inline bool tw_app_is_check(const tw_app *app) {
    return app->run.is_driven || app->options.sync_depth > 0;
}

static inline void tw_call_driver(tw_app *app, void (*function)(void *user, tw_app *app)) {
    if (function)
        function(app->driver.user, app);
}

// ---- start.c, frame.c and finish.c: the members of `tw_app_calls`. `user` is the app. ----------

bool tw_app_start(void *user, tw_presenter *presenter);
void tw_app_frame(void *user, int64_t now_ns);
void tw_app_step(void *user, int count);
tw_exit_status tw_app_finish(void *user);
void tw_app_abandon(void *user);

/// Every live step of a run passes through here. False if the driver ended the run instead.
bool tw_app_step_once(void *user);

// ---- description.c -----------------------------------------------------------------------------

/// Copies the lists and texts of `given`, which may be NULL, into `arena`. Only code, described
/// types and the log's `user` are still shared.
tw_game_desc tw_copy_description(tw_arena *arena, const tw_game_desc *given);

// ---- outputs.c ---------------------------------------------------------------------------------

/// Checks the path of each of a run's outputs, and refuses one that is another's file or the one
/// played.
bool tw_check_outputs(const tw_options *options, tw_failure *failure);

/// Writes the dump and the picture that the flags ask for, or fails the run.
void tw_write_outputs(tw_app *app);

/// Appends the line that `--report` prints.
void tw_make_report(const tw_app *app, tw_buffer *line);

// ---- saves.c -----------------------------------------------------------------------------------

/// The folder that `--saves` names; or the player's own if a person plays; or else NULL.
tw_storage *tw_app_open_saves(const tw_app *app);
void tw_app_close_saves(const tw_app *app);

/// Gives the game a way to draw the thumbnails of its saves, if this run has a GPU for them.
void tw_app_enable_thumbnails(tw_app *app);

// ---- exit_guard.c ------------------------------------------------------------------------------

/// A check has begun, so `exit` fails it from now on. `program` must last until the guard ends.
void tw_exit_guard_begin(const char *program);

/// The check is over. If it failed and `TW_CHECK_VARIABLE` is set, the process exits with `status`.
void tw_exit_guard_end(tw_exit_status status);

// ---- failure_replay.c --------------------------------------------------------------------------

enum {
    TW_FAILURE_STEM_BYTES = 4096
};

/// The file in which a run with no `--record` leaves its replay when it fails: all that can be
/// worked out before a signal handler needs it.
typedef struct tw_failure_replay {
    const char *folder_to_make;
    char stems[2][TW_FAILURE_STEM_BYTES]; ///< Paths with no ending, to try in order.
    char path[TW_FAILURE_STEM_BYTES + 32];
    tw_random random;
} tw_failure_replay;

/// Its name will be PROGRAM-`kind`-PID.replay, with random digits added if that is taken.
void tw_failure_replay_prepare(tw_failure_replay *file, const tw_options *options,
                               const char *kind);

/// Writes a new file that only its owner can read, and returns its path; or NULL. A signal handler
/// may call it.
const char *tw_failure_replay_write(tw_failure_replay *file, const tw_buffer *replay);

// ---- crash_report.c ----------------------------------------------------------------------------

/// Between these, a crash is reported and ends the app's recording. Call them on the main thread.
/// Only one app in a process is covered at a time; others are ignored.
void tw_crash_report_begin(const tw_app *app);
void tw_crash_report_end(const tw_app *app);
