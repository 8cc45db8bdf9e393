// Renews a replay, for `--update`. Its input plays while the run is recorded in memory, and the
// file is replaced in one move, only after every step and the exit hooks have gone well.
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include "play/replay/recorder.h"
#include <inttypes.h>

bool tw_replay_update_step(tw_replay_driver *self, tw_app *app) {
    const tw_replay *replay = self->replay;
    tw_game *game = app->run.game;
    // `--no-verify --record` takes whatever the game does, and only `--update` minds faults.
    if (app->options.is_unverified)
        return true;
    if (!self->outdated.text[0])
        tw_replay_compare(replay, game, &self->outdated);
    tw_failure cause;
    const char *action = tw_replay_find_lost_action(replay, game);
    if (action)
        tw_fail(&cause, "the action \"%s\" is gone, so its input would be lost", action);
    else if (tw_check_for_faults(game, &app->errors, &cause))
        return true;
    tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "%s: step %" PRIu64 ": %s", replay->name,
                app->run.steps, cause.text);
    return false;
}

/// A renewed replay still names the crash that it ended in, and draws the picture that crashed.
static bool replace_file(const tw_replay *replay, const tw_app *app, tw_failure *failure) {
    bool has_crash = replay->info.ending == TW_REPLAY_CRASHED;
    tw_crash crash = replay->crash;
    if (has_crash)
        (void)snprintf(crash.text, sizeof crash.text, "%s", replay->info.crash);
    if (crash.place == TW_CRASH_IN_STEP) // That step is among the finished ones by now.
        crash.place = TW_CRASH_ELSEWHERE;
    const tw_buffer *bytes = tw_recorder_end(app->recorder, has_crash ? &crash : NULL, failure);
    return bytes && tw_file_write(app->options.replay_path, bytes->bytes, bytes->size, failure);
}

void tw_replay_update_finish(const tw_replay_driver *self, tw_app *app) {
    const tw_replay *replay = self->replay;
    tw_run_state *run = &app->run;
    tw_failure failure;
    if (run->status == TW_EXIT_OK && !tw_check_clean_exit(&app->errors, &failure))
        tw_run_fail(run, TW_EXIT_CHECK_FAILED, "%s", failure.text);
    // A crash's replay is never up to date, as it has no hash of most of its steps.
    bool is_up_to_date = !app->options.is_unverified && !self->outdated.text[0] &&
                         replay->has_checks && !tw_replay_is_from_other_engine(replay);
    if (run->status == TW_EXIT_OK && is_up_to_date)
        return;
    if (run->status == TW_EXIT_OK && !replace_file(replay, app, &failure))
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "%s", failure.text);
    if (run->status != TW_EXIT_OK) {
        tw_run_print(run, "%s is not renewed, and stays as it was", replay->name);
        return;
    }
    if (self->outdated.text[0])
        tw_run_print(run, "%s", self->outdated.text);
    tw_run_print(run, "renewed %s", replay->name);
}
