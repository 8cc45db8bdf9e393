// The finish of a run: gives the verdict, writes the outputs, and ends the game and the window.
#include "host/app/app.h"
#include "sim/save/saves.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// With a driver, that one says whether the run got far enough.
static void judge_sync_test(tw_app *app) {
    tw_run_state *run = &app->run;
    if (!app->sync_test || run->is_driven || !app->options.is_headless || run->status != TW_EXIT_OK)
        return;
    bool was_interrupted = run->steps < app->options.steps && tw_signal_has_arrived();
    if (was_interrupted || run->steps == 0)
        tw_run_fail(run, TW_EXIT_CHECK_FAILED,
                    "--sync-test has not passed: the run ended after %" PRIu64 " steps",
                    run->steps);
}

static void judge_and_write_outputs(tw_app *app) {
    if (app->online)
        tw_linked_online->end(app->online);
    if (app->inspector)
        tw_linked_inspector->end(app->inspector);
    tw_call_driver(app, app->driver.end);
    judge_sync_test(app);
    tw_write_outputs(app);
}

/// Runs the game's exit hooks, and frees all that the start made but the window.
static void end_game(tw_app *app) {
    if (app->sync_test)
        tw_linked_testing->destroy_sync_test(app->sync_test);
    if (app->run.game)
        tw_saves_close(app->run.game); // While there is a renderer for a thumbnail.
    tw_renderer_destroy(app->renderer);
    tw_linked_speaker->close(app->speaker);
    tw_game_destroy(app->run.game);
    app->run.game = NULL;
    if (app->online)
        tw_linked_online->destroy(app->online);
    tw_call_driver(app, app->driver.close);

    tw_crash_report_end(app);
    tw_failure cause;
    if (!tw_recorder_finish(app->recorder, &cause) && app->has_begun)
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "--record: %s", cause.text);
    if (app->inspector)
        tw_linked_inspector->destroy(app->inspector);
    if (app->hot_reload)
        tw_linked_hot_reload->destroy(app->hot_reload);
    tw_file_host_destroy(app->host);
    tw_app_close_saves(app);
    if (tw_app_is_check(app))
        tw_exit_guard_end(app->run.status);
}

/// The exit hooks may print, and the report must be the last line.
static void end_game_and_report(tw_app *app) {
    tw_buffer report = {0};
    if (app->options.wants_report && app->run.game)
        tw_make_report(app, &report);
    end_game(app);
    if (report.bytes && (fputs((const char *)report.bytes, stdout) == EOF || fflush(stdout) != 0))
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "--report: cannot write to the output: %s",
                    strerror(errno));
    tw_buffer_free(&report);
}

/// For when the window system cannot be left in order: the main thread is inside it or the GPU's
/// driver, or its display is lost. Nothing of theirs is closed, and `exit` is not called, as it
/// would run their destructors.
static _Noreturn void end_process(tw_app *app) {
    app->renderer = NULL;
    app->speaker = NULL;
    end_game_and_report(app);
    (void)fflush(NULL);
    _Exit((int)app->run.status);
}

void tw_app_abandon(void *user) {
    judge_and_write_outputs(user);
    end_process(user);
}

static void close_window(tw_app *app) {
    if (app->has_begun) {
        tw_saves_close(app->run.game); // While the window's renderer can draw a thumbnail.
        // A GPU driver that has lost its device may crash as it is closed, before the exit hooks.
        tw_saves_flush(app->run.game);
    }
    if (tw_window_is_lost(app->window))
        end_process(app);
    tw_window_close(app->window);
    app->window = NULL;
}

tw_exit_status tw_app_finish(void *user) {
    tw_app *app = user;
    if (app->has_begun)
        judge_and_write_outputs(app);
    else if (app->online)
        tw_linked_online->end(app->online);
    if (app->window)
        close_window(app);
    end_game_and_report(app);
    tw_platform_end(app->previous_platform);
    tw_signals_restore(app->previous_signals);
    tw_exit_status status = app->run.status;
    if (status != TW_EXIT_OK && !app->is_failure_shown) // Last, so that a signal can end the wait.
        tw_app_tell_player(app, app->run.failure.text);
    tw_app_free(app);
    return status;
}
