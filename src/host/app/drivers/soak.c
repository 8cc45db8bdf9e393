// The driver for `--soak`: one long stretch of random play, which leaves a replay if the game
// fails.
#include "base/print.h"
#include "host/app/drivers/drivers.h"
#include "play/explore/moves.h"
#include "play/replay/recorder.h"

typedef struct soak {
    tw_random_play play;
    tw_soak_monitor *monitor;
    bool was_interrupted;
} soak;

static void check_step(void *user, tw_app *app) {
    if (!app->run.is_stopped)
        tw_soak_monitor_step(((soak *)user)->monitor);
}

static void give_input(void *user, tw_app *app) {
    if (!app->run.is_stopped)
        tw_random_play_advance(&((soak *)user)->play, app->run.game);
}

static void play_on(void *user, tw_app *app) {
    check_step(user, app);
    give_input(user, app);
}

static void end(void *user, tw_app *app) {
    soak *self = user;
    tw_recorder_hash_last_step(app->recorder);
    tw_soak_monitor_end(self->monitor);
    // Whoever watches in a window may stop at any time.
    self->was_interrupted = app->run.status == TW_EXIT_OK && app->options.is_headless &&
                            app->run.steps < app->options.steps &&
                            !tw_options_join_match(&app->options);
    if (self->was_interrupted)
        tw_soak_fail(app, "the run was interrupted");
}

static void leave_replay(const tw_app *app) {
    const tw_options *options = &app->options;
    const char *path = options->record_path;
    tw_failure_replay file;
    tw_failure cause = {"no folder could be written"};
    const tw_buffer *replay = path ? NULL : tw_recorder_end(app->recorder, NULL, &cause);
    if (replay) {
        tw_failure_replay_prepare(&file, options, "soak");
        path = tw_failure_replay_write(&file, replay);
    }
    if (path)
        tw_print_error("To see it again: --replay %s\n", path);
    else
        tw_print_error("It leaves no replay: %s. The same --seed repeats it.\n", cause.text);
}

static void close_driver(void *user, tw_app *app) {
    soak *self = user;
    tw_soak_monitor_close(self->monitor);
    if (app->run.status == TW_EXIT_CHECK_FAILED && !self->was_interrupted)
        leave_replay(app);
    tw_random_play_free(&self->play);
    tw_free(self);
}

void tw_open_soak_driver(tw_app *app) {
    soak *self = TW_NEW(soak);
    *self = (soak){.play = {.desc = &app->desc, .random = tw_random_make(app->run_desc.seed)},
                   .monitor = tw_soak_monitor_create(app, app->options.steps, 0)};
    app->driver = (tw_driver){.user = self,
                              .is_soak = true,
                              .begin = play_on,
                              .after_step = play_on,
                              .give_input = give_input,
                              .check_step = check_step,
                              .end = end,
                              .close = close_driver};
}
