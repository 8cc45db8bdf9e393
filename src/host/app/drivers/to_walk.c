// The driver for `--to-walk`: plays a replay, and writes the walk that gives the same input.
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include "sim/game/game.h"
#include <tickwork/record/walk.h>

static void stop_at_last_step(const tw_replay_driver *self, tw_app *app) {
    // Before another frame begins, as the frame hook may be what crashed.
    if (app->run.steps == self->replay->info.step_count)
        app->run.is_stopped = true;
}

static void begin(void *user, tw_app *app) {
    tw_replay_driver *self = user;
    self->converter = tw_converter_create(self->replay, app->run.game);
    stop_at_last_step(self, app);
}

static void guess(void *user, tw_app *app) {
    const tw_replay_driver *self = user;
    if (!tw_converter_guess(self->converter, app->run.game))
        app->run.is_stopped = true;
}

static void check(void *user, tw_app *app) {
    const tw_replay_driver *self = user;
    tw_converter_check(self->converter, app->run.game);
    stop_at_last_step(self, app);
}

static void write_walk(void *user, tw_app *app) {
    const tw_replay_driver *self = user;
    const tw_options *options = &app->options;
    bool is_from_other_engine = tw_replay_is_from_other_engine(self->replay);
    if (is_from_other_engine && !options->is_unverified)
        tw_run_print(&app->run, "the walk expects no hash, as another engine computed %s's",
                     self->replay->name);
    const tw_buffer *walk =
        tw_converter_finish(self->converter, !options->is_unverified && !is_from_other_engine);
    tw_failure cause;
    if (!tw_file_write_private(options->to_walk_path, walk->bytes, walk->size, &cause)) {
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "--to-walk: %s", cause.text);
        return;
    }
    // A replay can hold what a walk cannot, such as an argument that is not UTF-8.
    tw_walk_desc written = {.name = options->to_walk_path,
                            .text = walk->bytes,
                            .size = walk->size,
                            .game = tw_game_description(app->run.game)};
    tw_walk *read_back = tw_walk_create(&written, &cause);
    if (!read_back)
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT,
                    "--to-walk: the walk is written, but needs mending: %s", cause.text);
    tw_walk_destroy(read_back);
}

const tw_driver tw_to_walk_driver = {
    .begin = begin, .before_step = guess, .after_step = check, .end = write_walk};
