// The driver for `--replay`: feeds a replay's input to the game, compares its hashes, and judges
// how the run ended.
#include "host/app/drivers/drivers.h"
#include "host/os/files/play_files.h"
#include <inttypes.h>

static bool verify_step(tw_replay *replay, tw_app *app) {
    bool had_matched = !replay->mismatch.text[0];
    tw_failure mismatch;
    if (!tw_replay_follow(replay, app->run.game, &mismatch)) {
        tw_run_fail(
            &app->run, TW_EXIT_CHECK_FAILED,
            "%s To play its input anyway, add --no-verify; if the change is meant, --update "
            "on this one file renews it.",
            mismatch.text);
        return false;
    }
    // Said at once, as the game may crash on its new course.
    if (had_matched && replay->mismatch.text[0])
        tw_run_print(&app->run, "%s", replay->mismatch.text);
    return true;
}

static void check_step(void *user, tw_app *app) {
    tw_replay_driver *self = user;
    if (self->trace && !tw_trace_step(self->trace, app->run.game)) {
        app->run.is_stopped = true;
        return;
    }
    bool has_passed = verify_step(self->replay, app) &&
                      (!self->soak || tw_soak_monitor_step(self->soak)) &&
                      (!app->options.renews_replay || tw_replay_update_step(self, app));
    if (has_passed && app->run.steps == self->replay->info.step_count) {
        tw_replay_repeat_crash(self->replay, app->run.game);
        app->run.is_stopped = true;
    }
}

static void feed(void *user, tw_app *app) {
    tw_replay_driver *self = user;
    tw_replay_feed(self->replay, app->run.game);
}

/// Why a run that stopped before the replay's end has failed, or NULL if it was free to stop.
static const char *fault_in_early_end(const tw_app *app) {
    const tw_options *options = &app->options;
    if (tw_game_has_quit(app->run.game))
        return options->renews_replay ? "cannot be played to its end: the game quit"
                                      : "no longer matches: the game quit";
    if (options->has_steps && app->run.steps == options->steps)
        return NULL;
    if (options->renews_replay)
        return "was not played to its end: the run stopped";
    // Whoever watches may stop when they have seen enough.
    return options->is_headless ? "is not verified: the run was interrupted" : NULL;
}

static bool judge(const tw_replay *replay, const tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    uint64_t step_count = replay->info.step_count;
    if (replay->mismatch.text[0])
        return tw_fail(failure,
                       "%s is not verified, though its input played to step %" PRIu64 " of %" PRIu64
                       "%s",
                       replay->name, app->run.steps, step_count,
                       tw_game_has_quit(app->run.game) && app->run.steps < step_count
                           ? ", where the game quit"
                           : ". If it still plays as it should, --update renews it");
    const char *fault = app->run.steps < step_count ? fault_in_early_end(app) : NULL;
    if (fault && (!options->is_unverified || options->renews_replay))
        return tw_fail(failure, "%s %s at step %" PRIu64 " of %" PRIu64, replay->name, fault,
                       app->run.steps, step_count);
    bool is_check = !options->is_unverified && (options->is_headless || options->renews_replay);
    return !is_check || tw_replay_is_whole(replay, failure);
}

static void end(void *user, tw_app *app) {
    tw_replay_driver *self = user;
    tw_failure failure;
    if (self->soak)
        tw_soak_monitor_end(self->soak);
    if (self->trace && !tw_trace_end(self->trace, app->run.game, &failure))
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "%s", failure.text);
    if (!self->trace && app->run.status == TW_EXIT_OK && !judge(self->replay, app, &failure))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "%s", failure.text);
}

static void close_driver(void *user, tw_app *app) {
    tw_replay_driver *self = user;
    tw_soak_monitor_close(self->soak);
    if (app->options.renews_replay)
        tw_replay_update_finish(self, app);
    tw_trace_destroy(self->trace);
    tw_converter_destroy(self->converter);
    tw_replay_close(self->replay);
    tw_free(self);
}

/// Whether the replay can be played as the flags ask.
static bool check_flags(const tw_replay *replay, const tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    uint64_t seed = replay->info.run.seed;
    if (!options->is_unverified && !tw_replay_is_of(replay, &app->desc, failure))
        return false;
    if (!options->is_unverified && options->has_seed && options->seed != seed)
        return tw_fail(failure, "%s has the seed %" PRIu64 "; another --seed needs --no-verify",
                       options->replay_path, seed);
    return !options->to_walk_path || replay->info.run.first_step == 0 ||
           tw_fail(failure, "--to-walk: %s does not start at step 0, as a walk does",
                   options->replay_path);
}

bool tw_open_replay_driver(tw_app *app, tw_failure *failure) {
    tw_options *options = &app->options;
    tw_replay *replay = tw_replay_open(options->replay_path, failure);
    tw_trace *trace = NULL;
    if (!replay || !check_flags(replay, app, failure) ||
        (options->trace_spec && !(trace = tw_trace_open(options->trace_spec, failure)))) {
        tw_replay_close(replay);
        return false;
    }
    if (options->renews_only_stale && !tw_replay_is_from_other_engine(replay))
        options->renews_replay = false;
    tw_run_desc run = replay->info.run;
    run.host = app->run_desc.host;
    if (options->has_seed)
        run.seed = options->seed;
    if (options->is_unverified && options->arguments)
        run.arguments = app->run_desc.arguments;
    app->run_desc = run;
    bool is_unverified =
        options->is_unverified || options->renews_replay || options->to_walk_path || trace;
    app->opening = tw_replay_restart(replay, is_unverified);

    const tw_replay_info *info = &replay->info;
    if (info->ending == TW_REPLAY_CUT_SHORT)
        tw_run_print(&app->run, "%s was cut short, and ends after step %" PRIu64, replay->name,
                     info->step_count);
    if (info->ending == TW_REPLAY_CRASHED)
        tw_run_print(&app->run, "%s ends in a crash: %s", replay->name, info->crash);

    tw_replay_driver *self = TW_NEW(tw_replay_driver);
    *self = (tw_replay_driver){.replay = replay, .trace = trace};
    if (replay->is_soak && !trace && !options->to_walk_path)
        self->soak = tw_soak_monitor_create(app, info->step_count, replay->entries.capacity);
    bool last_crashes = info->ending == TW_REPLAY_CRASHED && info->step_count > 0;
    tw_driver player = {.is_soak = replay->is_soak,
                        .step_count = info->step_count - last_crashes,
                        .begin = check_step,
                        .before_step = feed,
                        .after_step = check_step,
                        .end = end};
    app->driver = options->to_walk_path ? tw_to_walk_driver : player;
    app->driver.user = self;
    app->driver.close = close_driver;
    return true;
}
