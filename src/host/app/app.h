// One run of a game, from its flags to its outputs, whatever drives its steps.
#pragma once

#include "host/app/drivers/driver.h"
#include "host/dev/development.h"
#include "host/app/options.h"
#include "host/audio/speaker.h"
#include "host/dev/hot_reload.h"
#include <tickwork/app.h>
#include <tickwork/gpu.h>
#include <tickwork/record.h>

struct tw_runner {
    tw_options options;
    tw_driver driver;                    ///< All zeros if a person plays.
    tw_run_desc run;                     ///< What the game is made from.
    const struct tw_step_input *opening; ///< See `tw_game_create_again`.
    tw_game *game;
    tw_recorder *recorder; ///< Every run has one, for a crash. Only `--record` gives it a file.
    int recording_descriptor;
    uint64_t flushed_ms;
    tw_host *host;
    tw_reloading *reloading; ///< NULL if nothing may reload.
    tw_storage *storage;     ///< NULL if the saves are in memory.
    tw_inspector *inspector; ///< NULL with no window, and in a shipping build.
    const char **arguments;
    tw_sync_test *sync_test;
    tw_renderer *renderer;        ///< For `--frame` and the driver; see `tw_runner_renderer`.
    tw_renderer *window_renderer; ///< Lent by the window while it is open, for thumbnails.
    tw_speaker *speaker;          ///< NULL in most runs with no window.
    uint64_t steps;
    int width_px, height_px; ///< Of the picture for `--frame`. A window keeps them at its own size.
    tw_exit_status status;
    bool has_begun;
    bool is_stopped; ///< From outside the game, as by closing its window.
};

/// Makes the game. After a failure, which it has printed, there is nothing to finish.
bool tw_runner_start(tw_runner *runner, const tw_game_desc *desc, const tw_options *options);

/// Opens the GPU if `--frame` or the driver will need it, or fails the run; then begins the driver.
/// The GPU is not left to the end, when a blocked main thread may hold both the window's renderer
/// and the window system's locks.
bool tw_runner_open_gpu(tw_runner *runner);

/// The renderer for pictures. A headless run opens it when it is first asked for; a walk in a
/// window has it from the start. NULL if there is no GPU.
tw_renderer *tw_runner_renderer(tw_runner *runner, tw_failure *failure);

/// Runs `count` steps, or fewer if the run ends first. Every step of a run passes through here.
void tw_runner_step(tw_runner *runner, int count);

/// One of those, with the driver around it. The run must not be over. False if the driver ended it
/// instead.
bool tw_runner_step_once(tw_runner *runner);

/// Runs frames on a pretended clock until the run is over.
void tw_runner_run_headless(tw_runner *runner);

bool tw_runner_is_over(const tw_runner *runner);

/// The game's settings, as the flags override them.
tw_settings tw_runner_settings(const tw_runner *runner);

/// Ends the run. The first status that is not `TW_EXIT_OK` is the one that is kept.
void tw_runner_stop(tw_runner *runner, tw_exit_status status);

/// The same, and prints `failure`.
void tw_runner_fail(tw_runner *runner, tw_exit_status status, const tw_failure *failure);

/// Ends the driver, and writes the files that the flags ask for.
void tw_runner_write_outputs(tw_runner *runner);

/// Exits the scene, frees the game and prints the report.
tw_exit_status tw_runner_finish(tw_runner *runner);
