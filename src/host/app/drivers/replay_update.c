#include "host/app/drivers/replay_update.h"

#include "host/app/app.h"
#include "host/os/files.h"
#include "play/replay/recorder.h"
#include "play/replay/verify.h"
#include <inttypes.h>

/// `--no-verify --record` takes whatever the game does, and only `--update` minds faults.
static bool is_forced(const tw_renewal *self) {
    return self->runner->options.is_unverified;
}

static bool check_step(const tw_renewal *self, tw_failure *failure) {
    tw_game *game = self->runner->game;
    const char *action = tw_replay_find_lost_action(self->replay, game);
    if (action)
        return tw_fail(failure, "the action \"%s\" is gone, so its input would be lost", action);
    return tw_check_for_faults(game, &self->errors, failure);
}

bool tw_renewal_step(tw_renewal *renewal) {
    tw_runner *runner = renewal->runner;
    if (is_forced(renewal))
        return true;
    if (runner->steps == 0)
        tw_watch_errors(runner->game, &renewal->errors);
    if (!renewal->mismatch.text[0])
        tw_replay_compare(renewal->replay, runner->game, &renewal->mismatch);
    tw_failure cause, failure;
    if (check_step(renewal, &cause))
        return true;
    tw_fail(&failure, "%s: step %" PRIu64 ": %s", renewal->replay->name, runner->steps, cause.text);
    tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
    return false;
}

/// A crash's replay goes on saying what it is for, and drawing the picture that crashed.
static const tw_crash *crash_to_keep(const tw_replay *replay, tw_crash *crash) {
    if (replay->info.ending != TW_REPLAY_CRASHED)
        return NULL;
    *crash = replay->crash;
    (void)snprintf(crash->text, sizeof crash->text, "%s", replay->info.crash);
    if (crash->place == TW_CRASH_IN_STEP) // That step is among the finished ones by now.
        crash->place = TW_CRASH_ELSEWHERE;
    return crash;
}

static bool replace_file(const tw_renewal *self, tw_failure *failure) {
    tw_crash crash;
    const tw_buffer *bytes =
        tw_recorder_end(self->runner->recorder, crash_to_keep(self->replay, &crash), failure);
    return bytes &&
           tw_file_write(self->runner->options.replay_path, bytes->bytes, bytes->size, failure);
}

/// A crash's replay is not, for it has no hash of most of its steps.
static bool is_up_to_date(const tw_renewal *self) {
    return !is_forced(self) && !self->mismatch.text[0] && self->replay->has_checks &&
           !tw_replay_is_from_other_engine(self->replay);
}

void tw_renewal_finish(tw_renewal *renewal) {
    tw_runner *runner = renewal->runner;
    const char *program = runner->options.program, *name = renewal->replay->name;
    tw_failure failure;
    if (runner->status == TW_EXIT_OK && !tw_check_clean_exit(&renewal->errors, &failure))
        tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
    if (runner->status == TW_EXIT_OK && is_up_to_date(renewal))
        return;
    if (runner->status == TW_EXIT_OK && !replace_file(renewal, &failure))
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
    if (runner->status != TW_EXIT_OK) {
        (void)fprintf(stderr, "%s: %s is not renewed, and stays as it was\n", program, name);
        return;
    }
    if (renewal->mismatch.text[0])
        (void)fprintf(stderr, "%s: %s\n", program, renewal->mismatch.text);
    (void)fprintf(stderr, "%s: renewed %s\n", program, name);
}
