#define _POSIX_C_SOURCE 200809L // For `fileno`.
#include "host/app/app.h"
#include "base/memory.h"
#include "host/app/crash_report.h"
#include "host/app/exit_guard.h"
#include "host/app/outputs.h"
#include "host/app/saving.h"
#include "host/os/files.h"
#include "host/os/signals.h"
#include "play/replay/recorder.h"
#include "sim/save/saves.h"
#include "sim/time/timer.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <inttypes.h>

/// Ten digits at most, so that a person can type it again.
static uint64_t random_seed(void) {
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    tw_random random = tw_random_make((uint64_t)now);
    return tw_random_bits(&random) >> 32;
}

/// By default, the largest whole multiple of the logical screen that fits in 1280 by 720.
static void choose_size(tw_runner *runner) {
    tw_screen_desc screen = tw_game_description(runner->game)->screen;
    screen.scaling = TW_SCALE_FIT;
    tw_screen_fit fit = tw_fit_screen(screen, 1280, 720);
    float scale = fit.scale < 1 ? 1 : (float)(int)fit.scale;
    const tw_options *options = &runner->options;
    runner->width_px = options->width ? options->width : (int)(fit.size.x * scale);
    runner->height_px = options->height ? options->height : (int)(fit.size.y * scale);
}

/// A game may be started through a link of another name, and its assets go by its own.
static tw_host *create_host(const tw_options *options) {
    const char *link = "/proc/self/exe";
    char *name = tw_file_exists(link) ? tw_file_real_path(link) : tw_copy_string(options->program);
    errno = 0;
    const char *folder = SDL_GetBasePath();
    if (!folder && errno == ENOMEM)
        tw_out_of_memory("the program's path");
    tw_host *host = tw_file_host_create(
        &(tw_file_host_desc){.executable_folder = folder, .executable_name = name});
    tw_free(name);
    return host;
}

static unsigned replay_flags(const tw_runner *runner) {
    bool has_checks = runner->options.record_path || runner->options.renews_replay;
    return (has_checks ? TW_REPLAY_HAS_CHECKS : 0U) |
           (runner->driver.is_soak ? TW_REPLAY_IS_SOAK : 0U);
}

static bool create_game(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure) {
    tw_options *options = &runner->options;
    runner->arguments = TW_NEW_ARRAY(const char *, (size_t)options->argument_count + 1);
    for (int i = 0; i < options->argument_count; i++)
        runner->arguments[i] = options->arguments[i];
    runner->host = create_host(options);
    runner->reloading = tw_reloading_create(options);
    runner->storage = tw_open_saves(options, desc);
    bool is_repeatable = options->is_headless || tw_options_are_driven(options);
    runner->run = (tw_run_desc){
        .seed = options->has_seed ? options->seed
                : is_repeatable   ? 1
                                  : random_seed(),
        .arguments = runner->arguments,
        .host = runner->host,
        .storage = runner->storage,
    };
    if (!tw_open_driver(runner, desc, failure))
        return false;
    runner->recorder = tw_recorder_prepare(desc, &runner->run, replay_flags(runner));
    tw_crashes_catch(runner);
    tw_game_desc watched = tw_game_desc_with_defaults(desc);
    runner->inspector = tw_inspector_create(runner, &watched.log);
    runner->game = tw_game_create_again(&watched, &runner->run, runner->opening, failure);
    if (runner->game)
        tw_recorder_attach(runner->recorder, runner->game);
    return runner->game != NULL;
}

static void fail_to_record(tw_runner *runner, const tw_failure *cause) {
    tw_failure failure;
    tw_fail(&failure, "--record: %s", cause->text);
    tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
}

/// This is the last thing that a run does before its first step, so that a run that cannot start
/// leaves an older recording as it was.
static bool start_recording(tw_runner *runner) {
    tw_failure failure;
    if (!tw_recorder_open_file(runner->recorder, runner->options.record_path, &failure)) {
        fail_to_record(runner, &failure);
        return false;
    }
    runner->recording_descriptor = fileno(tw_recorder_file(runner->recorder));
    return true;
}

/// The recorder writes once in a second of play, which in slow motion is longer than a second.
static void keep_recording_fresh(tw_runner *runner) {
    uint64_t now_ms = SDL_GetTicks();
    if (now_ms - runner->flushed_ms < 1000)
        return;
    runner->flushed_ms = now_ms;
    tw_recorder_flush(runner->recorder);
}

static void finish_recording(tw_runner *runner) {
    tw_crashes_release(runner);
    tw_failure failure;
    if (!tw_recorder_finish(runner->recorder, &failure) && runner->has_begun)
        fail_to_record(runner, &failure);
}

static void free_parts(tw_runner *runner) {
    if (runner->sync_test)
        tw_sync_test_destroy(runner->sync_test);
    if (runner->game)
        tw_saves_close(runner->game); // While there is a renderer for a thumbnail.
    tw_renderer_destroy(runner->renderer);
    tw_speaker_close(runner->speaker);
    tw_game_destroy(runner->game);
    if (runner->driver.close)
        runner->driver.close(runner->driver.user);
    finish_recording(runner);
    if (runner->inspector)
        runner->inspector->destroy(runner->inspector);
    tw_reloading_destroy(runner->reloading);
    tw_file_host_destroy(runner->host);
    tw_folder_storage_destroy(runner->storage);
    tw_free(runner->arguments);
    *runner = (tw_runner){.options = runner->options, .status = runner->status};
    tw_exit_guard_release(runner);
}

bool tw_runner_start(tw_runner *runner, const tw_game_desc *desc, const tw_options *options) {
    *runner = (tw_runner){.options = *options};
    // Written as it goes, the recording would destroy all that the run did not reach.
    if (options->is_unverified && tw_is_same_file(options->record_path, options->replay_path)) {
        runner->options.record_path = NULL;
        runner->options.renews_replay = true;
    }
    tw_exit_guard_watch(runner);
    tw_failure failure;
    if (!tw_check_outputs(options, &failure) || !create_game(runner, desc, &failure)) {
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
        free_parts(runner);
        return false;
    }
    if (options->sync_depth)
        runner->sync_test = tw_sync_test_create(runner->game, options->sync_depth);
    if (options->is_headless && options->walk_path)
        runner->speaker = tw_speaker_open(runner->game, false);
    choose_size(runner);
    tw_lend_photographer(runner);
    return true;
}

tw_renderer *tw_runner_renderer(tw_runner *runner, tw_failure *failure) {
    if (!runner->renderer)
        runner->renderer = tw_renderer_create(failure);
    return runner->renderer;
}

static void call_driver(tw_runner *runner, void (*function)(void *, tw_runner *)) {
    if (function)
        function(runner->driver.user, runner);
}

bool tw_runner_open_gpu(tw_runner *runner) {
    const tw_options *options = &runner->options;
    bool is_needed = options->frame_path || runner->driver.needs_gpu ||
                     (options->walk_path && !options->is_headless);
    tw_failure cause, failure;
    if (is_needed && !tw_runner_renderer(runner, &cause)) {
        tw_fail(&failure, "%s: %s", options->frame_path ? "--frame" : "cannot draw", cause.text);
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
        return false;
    }
    if (options->record_path && !start_recording(runner))
        return false;
    runner->has_begun = true;
    call_driver(runner, runner->driver.begin);
    return true;
}

bool tw_runner_is_over(const tw_runner *runner) {
    return runner->is_stopped || tw_game_has_quit(runner->game) || tw_signal_has_arrived() ||
           (runner->options.has_steps && runner->steps >= runner->options.steps);
}

tw_settings tw_runner_settings(const tw_runner *runner) {
    tw_settings settings = *tw_game_settings(runner->game);
    int fps = runner->options.fps;
    if (fps && (settings.frame_cap == 0 || fps < settings.frame_cap))
        settings.frame_cap = fps;
    settings.runs_while_hidden |= runner->options.runs_hidden;
    return settings;
}

void tw_runner_stop(tw_runner *runner, tw_exit_status status) {
    runner->is_stopped = true;
    if (runner->status == TW_EXIT_OK)
        runner->status = status;
}

void tw_runner_fail(tw_runner *runner, tw_exit_status status, const tw_failure *failure) {
    (void)fprintf(stderr, "%s: %s\n", runner->options.program, failure->text);
    tw_runner_stop(runner, status);
}

static void step_twice_and_compare(tw_runner *runner) {
    tw_failure difference, failure;
    if (tw_sync_test_step(runner->sync_test, &difference))
        return;
    tw_fail(&failure, "--sync-test failed with seed %" PRIu64 ": %s", runner->run.seed,
            difference.text);
    tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
}

/// With a driver, that one says whether the run got far enough.
static void judge_sync_test(tw_runner *runner) {
    const tw_options *options = &runner->options;
    if (tw_options_are_driven(options) || !options->is_headless || runner->status != TW_EXIT_OK)
        return;
    bool is_unfinished = runner->steps < options->steps && tw_signal_has_arrived();
    tw_failure failure;
    tw_fail(&failure, "--sync-test has not passed: the run ended after %" PRIu64 " steps",
            runner->steps);
    if (is_unfinished || runner->steps == 0)
        tw_runner_fail(runner, TW_EXIT_CHECK_FAILED, &failure);
}

bool tw_runner_step_once(tw_runner *runner) {
    call_driver(runner, runner->driver.before_step);
    if (runner->is_stopped)
        return false;
    if (runner->sync_test)
        step_twice_and_compare(runner);
    else
        tw_game_step(runner->game);
    runner->steps++;
    if (runner->driver.is_soak)
        runner->game->has_quit = false;
    call_driver(runner, runner->driver.after_step);
    return true;
}

void tw_runner_step(tw_runner *runner, int count) {
    bool is_heard = !runner->inspector || runner->inspector->step(runner->inspector, count);
    for (int i = 0; !runner->inspector && i < count && !tw_runner_is_over(runner); i++)
        if (!tw_runner_step_once(runner))
            return;
    if (is_heard)
        tw_speaker_update(runner->speaker, (int64_t)SDL_GetTicksNS());
    tw_reloading_poll(runner->reloading, runner->game);
    if (!runner->options.is_headless)
        keep_recording_fresh(runner);
}

void tw_runner_run_headless(tw_runner *runner) {
    int64_t fps = runner->options.fps;
    if (fps == 0)
        fps = tw_game_time(runner->game)->steps_per_second;
    for (int64_t frame = 0; !tw_runner_is_over(runner); frame++) {
        // Rounded up, so that a frame at the very end of a step runs that step.
        int64_t now_ns = frame / fps * TW_SECOND_NS + (frame % fps * TW_SECOND_NS + fps - 1) / fps;
        tw_runner_step(runner, tw_game_begin_frame(runner->game, now_ns));
    }
}

void tw_runner_write_outputs(tw_runner *runner) {
    const tw_options *options = &runner->options;
    tw_failure failure;
    if (runner->inspector)
        runner->inspector->end(runner->inspector);
    if (runner->has_begun)
        call_driver(runner, runner->driver.end);
    if (runner->sync_test)
        judge_sync_test(runner);
    if (options->dump_path && !tw_write_dump(runner->game, options->dump_path, &failure))
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
    if (options->frame_path && !tw_write_frame(runner->renderer, runner->game, runner->width_px,
                                               runner->height_px, options->frame_path, &failure))
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
}

tw_exit_status tw_runner_finish(tw_runner *runner) {
    tw_report report = {
        .steps = runner->steps,
        .frames = tw_game_frame_time(runner->game)->frame,
        .dropped_ns = tw_clock_dropped_ns(tw_game_clock(runner->game)),
        .state = tw_game_state(runner->game),
        .hash = runner->options.wants_report ? tw_game_replay_hash(runner->game) : 0,
    };
    free_parts(runner); // The exit hooks may print, and the report must be the last line.
    tw_failure failure;
    if (runner->options.wants_report && !tw_write_report(&report, stdout, &failure))
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
    return runner->status;
}
