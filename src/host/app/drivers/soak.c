#include "host/app/drivers/soaking.h"

#include "base/memory.h"
#include "host/app/drivers/soak_monitor.h"
#include "host/app/failure_replay.h"
#include "host/app/app.h"
#include "play/explore/random_play.h"
#include "play/replay/recorder.h"
#include <inttypes.h>

typedef struct soak {
    tw_runner *runner;
    tw_random_play play;
    tw_soak_watch *watch;
    bool was_interrupted;
} soak;

static void play_on(void *user, tw_runner *runner) {
    soak *self = user;
    if (!runner->is_stopped && tw_soak_watch_step(self->watch))
        tw_random_play_advance(&self->play, runner->game);
}

static void end(void *user, tw_runner *runner) {
    soak *self = user;
    tw_recorder_hash_last_step(runner->recorder);
    tw_soak_watch_end(self->watch);
    // Whoever watches in a window may stop at any time.
    self->was_interrupted = runner->status == TW_EXIT_OK && runner->options.is_headless &&
                            runner->steps < runner->options.steps;
    if (!self->was_interrupted)
        return;
    tw_failure failure;
    tw_fail(&failure,
            "--soak failed with seed %" PRIu64 " after %" PRIu64 " steps: the run was interrupted",
            runner->run.seed, runner->steps);
    tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
}

static void leave_replay(const tw_runner *runner) {
    const tw_options *options = &runner->options;
    const char *path = options->record_path;
    tw_failure_replay file;
    tw_failure cause = {"no folder could be written"};
    const tw_buffer *replay = path ? NULL : tw_recorder_end(runner->recorder, NULL, &cause);
    if (replay) {
        tw_failure_replay_prepare(&file, options, "soak");
        path = tw_failure_replay_write(&file, replay);
    }
    if (path)
        (void)fprintf(stderr, "To see it again: --replay %s\n", path);
    else
        (void)fprintf(stderr, "It leaves no replay: %s. The same --seed repeats it.\n", cause.text);
}

static void close_soak(void *user) {
    soak *self = user;
    tw_soak_watch_close(self->watch);
    if (self->runner->status == TW_EXIT_CHECK_FAILED && !self->was_interrupted)
        leave_replay(self->runner);
    tw_random_play_free(&self->play);
    tw_free(self);
}

void tw_open_soak(tw_runner *runner, const tw_game_desc *desc) {
    soak *self = TW_NEW(soak);
    *self = (soak){.runner = runner,
                   .play = {.desc = desc, .random = tw_random_make(runner->run.seed)},
                   .watch = tw_soak_watch_create(runner, runner->options.steps, 0)};
    runner->driver = (tw_driver){.user = self,
                                 .is_soak = true,
                                 .begin = play_on,
                                 .after_step = play_on,
                                 .end = end,
                                 .close = close_soak};
}
