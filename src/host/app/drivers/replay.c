#include "host/app/drivers/replaying.h"
#include "host/app/drivers/converting.h"
#include "host/app/drivers/replay_update.h"
#include "host/app/drivers/soak_monitor.h"
#include "play/compare/trace.h"
#include "play/replay/play.h"
#include "play/replay/verify.h"
#include <inttypes.h>

typedef struct replaying {
    tw_replay *replay;
    tw_trace *trace;     ///< NULL without `--trace`.
    tw_soak_watch *soak; ///< NULL unless a soak made the replay.
    tw_renewal renewal;  ///< All zeros unless the run renews the replay.
} replaying;

static void tell_of_ending(const tw_replay *replay, const tw_runner *runner) {
    const char *program = runner->options.program;
    if (replay->info.ending == TW_REPLAY_CUT_SHORT)
        (void)fprintf(stderr, "%s: %s was cut short, and ends after step %" PRIu64 "\n", program,
                      replay->name, replay->info.step_count);
    if (replay->info.ending == TW_REPLAY_CRASHED)
        (void)fprintf(stderr, "%s: %s ends in a crash: %s\n", program, replay->name,
                      replay->info.crash);
}

static bool verify_step(tw_replay *replay, tw_runner *runner) {
    bool had_matched = !replay->mismatch.text[0];
    tw_failure mismatch, failure;
    if (!tw_replay_follow(replay, runner->game, &mismatch)) {
        tw_fail(&failure,
                "%s To play its input anyway, add --no-verify; if the change is meant, --update "
                "on this one file renews it.",
                mismatch.text);
        tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
        return false;
    }
    // Said at once, as the game may crash on its new course.
    if (had_matched && replay->mismatch.text[0])
        (void)fprintf(stderr, "%s: %s\n", runner->options.program, replay->mismatch.text);
    return true;
}

static void look_at_step(void *user, tw_runner *runner) {
    replaying *self = user;
    if (self->trace && !tw_trace_step(self->trace, runner->game)) {
        tw_runner_stop(runner, TW_EXIT_OK);
        return;
    }
    bool goes_well = verify_step(self->replay, runner) &&
                     (!self->soak || tw_soak_watch_step(self->soak)) &&
                     (!self->renewal.runner || tw_renewal_step(&self->renewal));
    if (goes_well && runner->steps == self->replay->info.step_count) {
        tw_replay_repeat_crash(self->replay, runner->game);
        tw_runner_stop(runner, TW_EXIT_OK);
    }
}

static void feed(void *user, tw_runner *runner) {
    replaying *self = user;
    tw_replay_feed(self->replay, runner->game);
}

/// Why a run that stopped before the replay's end has failed, or NULL if it was free to stop.
static const char *fault_in_early_end(const tw_runner *runner) {
    const tw_options *options = &runner->options;
    if (tw_game_has_quit(runner->game))
        return options->renews_replay ? "cannot be played to its end: the game quit"
                                      : "no longer matches: the game quit";
    if (options->has_steps && runner->steps == options->steps)
        return NULL;
    if (options->renews_replay)
        return "was not played to its end: the run stopped";
    // Whoever watches may stop when they have seen enough.
    return options->is_headless ? "is not verified: the run was interrupted" : NULL;
}

static bool judge(const tw_replay *replay, const tw_runner *runner, tw_failure *failure) {
    const tw_options *options = &runner->options;
    uint64_t step_count = replay->info.step_count;
    if (replay->mismatch.text[0])
        return tw_fail(failure,
                       "%s is not verified, though its input played to step %" PRIu64 " of %" PRIu64
                       "%s",
                       replay->name, runner->steps, step_count,
                       tw_game_has_quit(runner->game) && runner->steps < step_count
                           ? ", where the game quit"
                           : ". If it still plays as it should, --update renews it");
    const char *fault = runner->steps < step_count ? fault_in_early_end(runner) : NULL;
    if (fault && (!options->is_unverified || options->renews_replay))
        return tw_fail(failure, "%s %s at step %" PRIu64 " of %" PRIu64, replay->name, fault,
                       runner->steps, step_count);
    bool is_check = !options->is_unverified && (options->is_headless || options->renews_replay);
    return !is_check || tw_replay_is_whole(replay, failure);
}

static void end(void *user, tw_runner *runner) {
    replaying *self = user;
    tw_failure failure;
    if (self->soak)
        tw_soak_watch_end(self->soak);
    if (self->trace && !tw_trace_end(self->trace, runner->game, &failure))
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
    if (!self->trace && runner->status == TW_EXIT_OK && !judge(self->replay, runner, &failure))
        tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
}

static void close_all(void *user) {
    replaying *self = user;
    tw_soak_watch_close(self->soak);
    if (self->renewal.runner)
        tw_renewal_finish(&self->renewal);
    tw_trace_destroy(self->trace);
    tw_replay_close(self->replay);
    tw_free(self);
}

static bool open_parts(replaying *self, const tw_options *options, const tw_game_desc *desc,
                       tw_failure *failure) {
    self->replay = tw_replay_open(options->replay_path, failure);
    if (!self->replay)
        return false;
    uint64_t seed = self->replay->info.run.seed;
    if (!options->is_unverified && !tw_replay_is_of(self->replay, desc, failure))
        return false;
    if (!options->is_unverified && options->has_seed && options->seed != seed)
        return tw_fail(failure, "%s has the seed %" PRIu64 "; another --seed needs --no-verify",
                       options->replay_path, seed);
    if (options->to_walk_path && self->replay->info.run.first_step != 0)
        return tw_fail(failure, "--to-walk: %s does not start at step 0, as a walk does",
                       options->replay_path);
    if (options->trace_spec)
        self->trace = tw_trace_create(options->trace_spec, failure);
    return self->trace || !options->trace_spec;
}

bool tw_open_replaying(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure) {
    tw_options *options = &runner->options;
    replaying *self = TW_NEW(replaying);
    if (!open_parts(self, options, desc, failure)) {
        close_all(self);
        return false;
    }
    if (options->renews_only_stale && !tw_replay_is_from_other_engine(self->replay))
        options->renews_replay = false;
    tw_run_desc run = self->replay->info.run;
    run.host = runner->run.host;
    if (options->has_seed)
        run.seed = options->seed;
    if (options->is_unverified && options->arguments)
        run.arguments = runner->run.arguments;
    runner->run = run;
    bool is_unverified =
        options->is_unverified || options->renews_replay || options->to_walk_path || self->trace;
    runner->opening = tw_replay_restart(self->replay, is_unverified);
    tell_of_ending(self->replay, runner);
    if (options->to_walk_path) {
        runner->driver = tw_converting_driver(self->replay);
        tw_free(self);
        return true;
    }
    const tw_replay_info *info = &self->replay->info;
    if (self->replay->is_soak && !self->trace)
        self->soak = tw_soak_watch_create(runner, info->step_count, self->replay->entries.capacity);
    if (options->renews_replay)
        self->renewal = (tw_renewal){.runner = runner, .replay = self->replay};
    bool last_crashes = info->ending == TW_REPLAY_CRASHED && info->step_count > 0;
    runner->driver = (tw_driver){.user = self,
                                 .is_soak = self->replay->is_soak,
                                 .step_count = info->step_count - last_crashes,
                                 .begin = look_at_step,
                                 .before_step = feed,
                                 .after_step = look_at_step,
                                 .end = end,
                                 .close = close_all};
    return true;
}
