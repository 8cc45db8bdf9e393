#include "host/app/drivers/walking.h"

#include "base/memory.h"
#include "host/app/drivers/walk_pictures.h"
#include "host/app/app.h"
#include "host/os/files.h"
#include "play/walk/walk.h"
#include <inttypes.h>

typedef struct walking {
    tw_runner *runner;
    tw_walk *walk;
    tw_walk_status status;
    tw_walk_pictures pictures;
    tw_error_watch errors;
} walking;

static void after_step(void *user, tw_runner *runner) {
    walking *self = user;
    if (runner->is_stopped)
        return;
    tw_failure failure;
    self->status = tw_walk_advance(self->walk, runner->game, &failure);
    // Steps that were asked for are run, even past the walk's end.
    if (self->status == TW_WALK_PASSED && !runner->options.has_steps)
        tw_runner_stop(runner, TW_EXIT_OK);
    if (self->status != TW_WALK_FAILED && self->status != TW_WALK_INVALID)
        return;
    tw_failure whole;
    tw_fail(&whole, "%s%s%s", failure.text, self->errors.has_error ? ": " : "",
            self->errors.first.text);
    tw_runner_fail(runner, (tw_exit_status)self->status, &whole);
    if (!runner->options.explore_spec) // Shrinking tries walks by the hundred.
        tw_walk_pictures_show_failure(&self->pictures);
}

static void begin(void *user, tw_runner *runner) {
    walking *self = user;
    tw_watch_errors(runner->game, &self->errors);
    after_step(self, runner);
}

static void end(void *user, tw_runner *runner) {
    const walking *self = user;
    const tw_options *options = &runner->options;
    if (self->status != TW_WALK_RUNNING)
        return;
    tw_failure failure;
    tw_fail(&failure, "%s:%d: step %" PRIu64 ": the run stopped before the walk ended",
            options->walk_path, tw_walk_line(self->walk), runner->steps);
    bool was_asked_for = options->has_steps && runner->steps == options->steps;
    tw_runner_fail(runner, was_asked_for ? TW_EXIT_OK : TW_EXIT_CHECK_FAILED, &failure);
}

static void close_walk(void *user) {
    walking *self = user;
    tw_failure cause, failure;
    if (self->runner->status == TW_EXIT_OK && !tw_check_clean_exit(&self->errors, &cause)) {
        tw_fail(&failure, "%s: %s", self->runner->options.walk_path, cause.text);
        tw_runner_fail(self->runner, TW_EXIT_CHECK_FAILED, &failure);
    }
    tw_walk_pictures_free(&self->pictures);
    tw_walk_destroy(self->walk);
    tw_free(self);
}

/// Stops just past the limit, which the walk's reader then reports.
static bool read_file(const char *path, tw_buffer *text, tw_failure *failure) {
    FILE *file = tw_file_open(path, failure);
    if (!file)
        return false;
    uint8_t chunk[4096];
    for (size_t size = 1; size > 0 && text->size <= TW_MAX_WALK_BYTES;) {
        size = fread(chunk, 1, sizeof chunk, file);
        tw_buffer_write(text, chunk, size);
    }
    bool is_read = !ferror(file);
    (void)fclose(file);
    return is_read || tw_fail(failure, "cannot read %s", path);
}

bool tw_open_walk(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure) {
    const tw_options *options = &runner->options;
    walking *self = TW_NEW(walking);
    *self = (walking){.runner = runner, .status = TW_WALK_RUNNING, .pictures.runner = runner};
    tw_buffer text = {0};
    if (read_file(options->walk_path, &text, failure))
        self->walk = tw_walk_create(&(tw_walk_desc){.name = options->walk_path,
                                                    .text = text.bytes,
                                                    .size = text.size,
                                                    .game = desc,
                                                    .check_frame = tw_walk_pictures_check,
                                                    .user = &self->pictures},
                                    failure);
    tw_buffer_free(&text);
    if (!self->walk) {
        tw_free(self);
        return false;
    }

    tw_run_desc given = runner->run;
    tw_walk_prepare(self->walk, &runner->run);
    if (options->has_seed)
        runner->run.seed = given.seed;
    if (options->argument_count > 0)
        runner->run.arguments = given.arguments;
    runner->driver = (tw_driver){.user = self,
                                 .needs_gpu = tw_walk_has_frames(self->walk),
                                 .begin = begin,
                                 .after_step = after_step,
                                 .end = end,
                                 .close = close_walk};
    return true;
}
