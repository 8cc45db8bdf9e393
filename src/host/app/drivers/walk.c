// The driver for `--walk`: reads the walk's file, plays it, and makes its verdict the run's.
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include <inttypes.h>

typedef struct walk_driver {
    tw_walk *walk;
    tw_walk_status status;
    tw_walk_pictures pictures;
} walk_driver;

static void advance(void *user, tw_app *app) {
    walk_driver *self = user;
    if (app->run.is_stopped)
        return;
    tw_failure failure;
    self->status = tw_walk_advance(self->walk, app->run.game, &failure);
    // Steps that were asked for are run, even past the walk's end.
    if (self->status == TW_WALK_PASSED && !app->options.has_steps)
        app->run.is_stopped = true;
    if (self->status != TW_WALK_FAILED && self->status != TW_WALK_INVALID)
        return;
    tw_run_fail(&app->run, (tw_exit_status)self->status, "%s%s%s", failure.text,
                app->errors.has_error ? ": " : "", app->errors.first.text);
    if (!app->options.explore_spec) // Shrinking tries walks by the hundred.
        tw_walk_pictures_show_failure(&self->pictures);
}

static void end(void *user, tw_app *app) {
    const walk_driver *self = user;
    const tw_options *options = &app->options;
    if (self->status != TW_WALK_RUNNING)
        return;
    bool was_asked_for = options->has_steps && app->run.steps == options->steps;
    tw_run_fail(&app->run, was_asked_for ? TW_EXIT_OK : TW_EXIT_CHECK_FAILED,
                "%s:%d: step %" PRIu64 ": the run stopped before the walk ended",
                options->walk_path, tw_walk_line(self->walk), app->run.steps);
}

static void close_driver(void *user, tw_app *app) {
    walk_driver *self = user;
    tw_failure cause;
    if (app->run.status == TW_EXIT_OK && !tw_check_clean_exit(&app->errors, &cause))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "%s: %s", app->options.walk_path, cause.text);
    tw_walk_pictures_free(&self->pictures);
    tw_walk_destroy(self->walk);
    tw_free(self);
}

bool tw_open_walk_driver(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    walk_driver *self = TW_NEW(walk_driver);
    *self = (walk_driver){.status = TW_WALK_RUNNING, .pictures.app = app};
    tw_buffer text = {0};
    // A file that is past the limit is reported by the walk's reader.
    if (tw_file_read_stream(options->walk_path, TW_MAX_WALK_BYTES, &text, failure))
        self->walk = tw_walk_create(&(tw_walk_desc){.name = options->walk_path,
                                                    .text = text.bytes,
                                                    .size = text.size,
                                                    .game = &app->desc,
                                                    .check_frame = tw_walk_pictures_check,
                                                    .user = &self->pictures},
                                    failure);
    tw_buffer_free(&text);
    if (!self->walk) {
        tw_free(self);
        return false;
    }

    tw_run_desc given = app->run_desc;
    tw_walk_prepare(self->walk, &app->run_desc);
    if (options->has_seed)
        app->run_desc.seed = given.seed;
    if (options->argument_count > 0)
        app->run_desc.arguments = given.arguments;
    app->driver = (tw_driver){.user = self,
                              .needs_gpu = tw_walk_has_frames(self->walk),
                              .begin = advance,
                              .after_step = advance,
                              .end = end,
                              .close = close_driver};
    return true;
}
