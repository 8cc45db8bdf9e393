#include "host/app/drivers/converting.h"
#include "host/os/files.h"
#include "play/replay/verify.h"
#include "play/walk/from_replay.h"
#include "sim/game/internal.h"
#include <tickwork/record/walk.h>

typedef struct converting {
    tw_replay *replay;
    tw_transcript *transcript;
} converting;

static void stop_at_last_step(const converting *self, tw_runner *runner) {
    // Before another frame begins, as the frame hook may be what crashed.
    if (runner->steps == self->replay->info.step_count)
        tw_runner_stop(runner, TW_EXIT_OK);
}

static void begin(void *user, tw_runner *runner) {
    converting *self = user;
    self->transcript = tw_transcript_create(self->replay, runner->game);
    stop_at_last_step(self, runner);
}

static void guess(void *user, tw_runner *runner) {
    const converting *self = user;
    if (!tw_transcript_guess(self->transcript, runner->game))
        tw_runner_stop(runner, TW_EXIT_OK);
}

static void check(void *user, tw_runner *runner) {
    const converting *self = user;
    tw_transcript_check(self->transcript, runner->game);
    stop_at_last_step(self, runner);
}

/// A replay can hold what a walk cannot, such as an argument that is not UTF-8.
static bool can_be_read(const tw_buffer *text, const tw_runner *runner, tw_failure *failure) {
    tw_walk *walk = tw_walk_create(&(tw_walk_desc){.name = runner->options.to_walk_path,
                                                   .text = text->bytes,
                                                   .size = text->size,
                                                   .game = tw_game_description(runner->game)},
                                   failure);
    bool is_read = walk != NULL;
    tw_walk_destroy(walk);
    return is_read;
}

static void write_walk(void *user, tw_runner *runner) {
    const converting *self = user;
    const tw_options *options = &runner->options;
    bool is_from_other_engine = tw_replay_is_from_other_engine(self->replay);
    if (is_from_other_engine && !options->is_unverified)
        (void)fprintf(stderr, "%s: the walk expects no hash, as another engine computed %s's\n",
                      options->program, self->replay->name);
    const tw_buffer *walk =
        tw_transcript_finish(self->transcript, !options->is_unverified && !is_from_other_engine);
    tw_failure cause, failure;
    if (!tw_file_write_private(options->to_walk_path, walk->bytes, walk->size, &cause))
        tw_fail(&failure, "--to-walk: %s", cause.text);
    else if (!can_be_read(walk, runner, &cause))
        tw_fail(&failure, "--to-walk: the walk is written, but needs mending: %s", cause.text);
    else
        return;
    tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
}

static void close_all(void *user) {
    converting *self = user;
    tw_transcript_destroy(self->transcript);
    tw_replay_close(self->replay);
    tw_free(self);
}

tw_driver tw_converting_driver(tw_replay *replay) {
    converting *self = TW_NEW(converting);
    self->replay = replay;
    return (tw_driver){.user = self,
                       .begin = begin,
                       .before_step = guess,
                       .after_step = check,
                       .end = write_walk,
                       .close = close_all};
}
