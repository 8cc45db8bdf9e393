// The three calls of a run, in order: start, frame and finish.
#include "host/app/app.h"

#include "base/memory.h"
#include "host/app/exit_guard.h"
#include "host/app/outputs.h"
#include "host/os/files/files.h"
#include "host/os/files/play_files.h"
#include "host/os/process.h"
#include "play/replay/recorder.h"
#include "sim/create.h"
#include "sim/save/saves.h"
#include "sim/time/timer.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/// Whether its exit status is a verdict on the game.
static bool is_check(const tw_app *app) {
    return app->run.is_driven || app->options.sync_depth > 0;
}

static void call_driver(tw_app *app, void (*function)(void *user, tw_app *app)) {
    if (function)
        function(app->driver.user, app);
}

tw_renderer *tw_app_renderer(tw_app *app, tw_failure *failure) {
    if (!app->renderer)
        app->renderer = tw_renderer_create(failure);
    return app->renderer;
}

// ---- Frame -------------------------------------------------------------------------------------

/// Every live step of a run passes through here. False if the driver ended the run instead.
static bool step_once(void *user) {
    tw_app *app = user;
    call_driver(app, app->driver.before_step);
    if (app->run.is_stopped)
        return false;
    tw_failure difference;
    if (!app->sync_test)
        tw_game_step(app->run.game);
    else if (!tw_sync_test_step(app->sync_test, &difference))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "--sync-test failed with seed %" PRIu64 ": %s",
                    app->run_desc.seed, difference.text);
    app->run.steps++;
    if (app->driver.is_soak)
        tw_game_set_quit(app->run.game, false);
    call_driver(app, app->driver.after_step);
    return true;
}

/// The recorder writes once in a second of play, which in slow motion is longer than a second.
static void keep_recording_fresh(tw_app *app) {
    uint64_t now_ms = SDL_GetTicks();
    if (now_ms - app->flushed_ms < 1000)
        return;
    app->flushed_ms = now_ms;
    tw_recorder_flush(app->recorder);
}

static void step(void *user, int count) {
    tw_app *app = user;
    assert(app->has_begun);
    bool is_playing = true;
    if (app->inspector)
        is_playing = tw_linked_inspector->step(app->inspector, count);
    else
        for (int i = 0; i < count && !tw_run_is_over(&app->run); i++)
            if (!step_once(app))
                return;
    if (is_playing)
        tw_speaker_update(app->speaker, (int64_t)SDL_GetTicksNS());
    tw_hot_reload_poll(app->hot_reload, app->run.game);
    if (!app->options.is_headless)
        keep_recording_fresh(app);
}

static void draw(tw_app *app) {
    tw_run_state *run = &app->run;
    float interpolation = tw_game_frame_time(run->game)->interpolation;
    tw_failure failure;
    bool is_ready =
        app->inspector
            ? tw_linked_inspector->prepare(app->inspector, app->window, interpolation, &failure)
            : tw_renderer_prepare(tw_window_renderer(app->window), run->game, run->width_px,
                                  run->height_px, interpolation, &failure);
    if (!is_ready)
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "%s", failure.text);
}

static void frame(void *user, int64_t now_ns) {
    tw_app *app = user;
    step(app, tw_game_begin_frame(app->run.game, now_ns));
    if (app->window && !tw_run_is_over(&app->run))
        draw(app);
}

// ---- Start -------------------------------------------------------------------------------------

static uint64_t choose_seed(const tw_app *app) {
    if (app->options.has_seed)
        return app->options.seed;
    if (app->options.is_headless || app->run.is_driven)
        return 1;
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    tw_random random = tw_random_make((uint64_t)now);
    return tw_random_bits(&random) >> 32; // Ten digits at most, so that it can be typed again.
}

/// By default, the largest whole multiple of the logical screen that fits in 1280 by 720.
static void choose_size(tw_app *app) {
    tw_screen_desc screen = tw_game_description(app->run.game)->screen;
    screen.scaling = TW_SCALE_FIT;
    tw_screen_fit fit = tw_fit_screen(screen, 1280, 720);
    float scale = fit.scale < 1 ? 1 : (float)(int)fit.scale;
    const tw_options *options = &app->options;
    app->run.width_px = options->width ? options->width : (int)(fit.size.x * scale);
    app->run.height_px = options->height ? options->height : (int)(fit.size.y * scale);
}

/// A game may be started through a link of another name, and its assets go by its own.
static tw_host *create_host(const char *program) {
    const char *link = tw_link_to_this_program();
    char *name = link ? tw_file_real_path(link) : tw_copy_string(program);
    errno = 0;
    const char *folder = SDL_GetBasePath();
    if (!folder && errno == ENOMEM)
        tw_out_of_memory("the program's path");
    tw_host *host = tw_file_host_create(
        &(tw_file_host_desc){.executable_folder = folder, .executable_name = name});
    tw_free(name);
    return host;
}

static unsigned replay_flags(const tw_app *app) {
    bool has_checks = app->options.record_path || app->options.renews_replay;
    return (has_checks ? TW_REPLAY_HAS_CHECKS : 0U) |
           (app->driver.is_soak ? TW_REPLAY_IS_SOAK : 0U);
}

static void create_dev_tools(tw_app *app, tw_log_desc *log) {
    if (!tw_linked_inspector || app->options.is_headless)
        return;
    tw_inspected_run inspected = {.state = &app->run,
                                  .recorder = app->recorder,
                                  .known_steps = app->driver.step_count,
                                  .step_once = step_once,
                                  .user = app};
    app->inspector = tw_linked_inspector->create(&inspected, log);
    if (!app->run.is_driven)
        app->hot_reload = tw_hot_reload_create();
}

static bool create_game(tw_app *app, tw_failure *failure) {
    tw_options *options = &app->options;
    // Written as it goes, the recording would destroy all that the run did not reach.
    if (options->is_unverified && tw_file_is_same(options->record_path, options->replay_path)) {
        options->record_path = NULL;
        options->renews_replay = true;
    }
    app->host = create_host(options->program);
    app->storage = tw_app_open_saves(app);
    app->run_desc = (tw_run_desc){.seed = choose_seed(app),
                                  .arguments = (const char *const *)options->arguments,
                                  .host = app->host,
                                  .storage = app->storage};
    if (!tw_open_driver(app, failure))
        return false;
    app->recorder = tw_recorder_prepare(&app->desc, &app->run_desc, replay_flags(app));
    tw_crash_report_begin(app);
    tw_game_desc desc = app->desc;
    create_dev_tools(app, &desc.log);
    tw_game *game = app->run.game =
        tw_game_create_again(&desc, &app->run_desc, app->opening, failure);
    if (!game)
        return false;

    tw_recorder_attach(app->recorder, game);
    if (options->sync_depth)
        app->sync_test = tw_sync_test_create(game, options->sync_depth);
    if (options->is_headless && options->walk_path)
        app->speaker = tw_speaker_open(game, false);
    choose_size(app);
    tw_app_enable_thumbnails(app);
    return true;
}

static bool filter_event(void *user, const SDL_Event *event, const tw_window_size *size) {
    const tw_app *app = user;
    return app->inspector && tw_linked_inspector->take_event(app->inspector, event, size);
}

static bool open_window(tw_app *app, tw_presenter *presenter, tw_failure *failure) {
    tw_window_desc desc = {.run = &app->run,
                           .is_size_exact = app->options.width != 0,
                           .filter = filter_event,
                           .user = app};
    app->window = tw_window_open(&desc, failure);
    if (!app->window)
        return false;
    *presenter = tw_window_presenter(app->window);
    app->speaker = tw_speaker_open(app->run.game, true);
    tw_game_serve(app->run.game); // The devices and the speaker are there to hear it.
    return true;
}

/// The GPU is not left to the end, when a blocked main thread may hold both the window's renderer
/// and the window system's locks.
static bool open_gpu_if_needed(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    bool is_needed = options->frame_path || app->driver.needs_gpu ||
                     (options->walk_path && !options->is_headless);
    tw_failure cause;
    return !is_needed || tw_app_renderer(app, &cause) ||
           tw_fail(failure, "%s: %s", options->frame_path ? "--frame" : "cannot draw", cause.text);
}

static bool start_recording(tw_app *app, tw_failure *failure) {
    tw_failure cause;
    FILE *file = tw_recorder_open_file(app->recorder, app->options.record_path, &cause);
    if (!file)
        return tw_fail(failure, "--record: %s", cause.text);
    app->recording_descriptor = tw_file_descriptor(file);
    return true;
}

static bool start(void *user, tw_presenter *presenter) {
    tw_app *app = user;
    const tw_options *options = &app->options;
    app->was_sdl_running = SDL_WasInit(0) != 0;
    app->previous_signals = tw_signals_catch(); // SDL leaves alone a signal that has a handler.
    app->run = (tw_run_state){.program = options->program,
                              .step_limit = options->has_steps ? options->steps : UINT64_MAX,
                              .fps = options->fps,
                              .runs_hidden = options->runs_hidden,
                              .is_driven = tw_options_are_driven(options)};
    if (is_check(app))
        tw_exit_guard_begin(options->program);

    // Recording comes last, so that a run that cannot start leaves an older recording as it was.
    tw_failure failure;
    app->has_begun = tw_check_outputs(options, &failure) && create_game(app, &failure) &&
                     (!presenter || open_window(app, presenter, &failure)) &&
                     open_gpu_if_needed(app, &failure) &&
                     (!options->record_path || start_recording(app, &failure));
    if (app->has_begun)
        call_driver(app, app->driver.begin);
    else
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "%s", failure.text);
    return app->has_begun;
}

// ---- Finish ------------------------------------------------------------------------------------

/// With a driver, that one says whether the run got far enough.
static void judge_sync_test(tw_app *app) {
    tw_run_state *run = &app->run;
    if (run->is_driven || !app->options.is_headless || run->status != TW_EXIT_OK)
        return;
    bool was_interrupted = run->steps < app->options.steps && tw_signal_has_arrived();
    if (was_interrupted || run->steps == 0)
        tw_run_fail(run, TW_EXIT_CHECK_FAILED,
                    "--sync-test has not passed: the run ended after %" PRIu64 " steps",
                    run->steps);
}

static void judge_and_write_outputs(tw_app *app) {
    if (app->inspector)
        tw_linked_inspector->end(app->inspector);
    call_driver(app, app->driver.end);
    if (app->sync_test)
        judge_sync_test(app);
    if (app->options.dump_path)
        tw_write_dump(&app->run, app->options.dump_path);
    if (app->options.frame_path)
        tw_write_frame(&app->run, app->renderer, app->options.frame_path);
}

/// Runs the game's exit hooks, and frees all that the start made but the window.
static void end_game(tw_app *app) {
    if (app->sync_test)
        tw_sync_test_destroy(app->sync_test);
    if (app->run.game)
        tw_saves_close(app->run.game); // While there is a renderer for a thumbnail.
    tw_renderer_destroy(app->renderer);
    tw_speaker_close(app->speaker);
    tw_game_destroy(app->run.game);
    app->run.game = NULL;
    call_driver(app, app->driver.close);

    tw_crash_report_end(app);
    tw_failure cause;
    if (!tw_recorder_finish(app->recorder, &cause) && app->has_begun)
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "--record: %s", cause.text);
    if (app->inspector)
        tw_linked_inspector->destroy(app->inspector);
    tw_hot_reload_destroy(app->hot_reload);
    tw_file_host_destroy(app->host);
    tw_folder_storage_destroy(app->storage);
    if (is_check(app))
        tw_exit_guard_end(app->run.status);
}

/// The exit hooks may print, and the report must be the last line.
static void end_game_and_report(tw_app *app) {
    bool has_report = app->options.wants_report && app->run.game;
    tw_report report = has_report ? tw_report_of(&app->run) : (tw_report){0};
    end_game(app);
    if (has_report)
        tw_write_report(&app->run, &report);
}

/// For when the window system cannot be left in order: the main thread is inside it or the GPU's
/// driver, or its display is lost. Nothing of theirs is closed, and `exit` is not called, as it
/// would run their destructors.
static _Noreturn void end_process(tw_app *app) {
    app->renderer = NULL;
    app->speaker = NULL;
    end_game_and_report(app);
    (void)fflush(NULL);
    _Exit((int)app->run.status);
}

static void abandon(void *user) {
    judge_and_write_outputs(user);
    end_process(user);
}

static void close_window(tw_app *app) {
    if (app->has_begun) {
        tw_saves_close(app->run.game); // While the window's renderer can draw a thumbnail.
        // A GPU driver that has lost its device may crash as it is closed, before the exit hooks.
        tw_saves_keep_all(app->run.game);
    }
    if (tw_window_is_lost(app->window))
        end_process(app);
    tw_window_close(app->window);
    app->window = NULL;
}

static void free_app(tw_app *app) {
    for (char **argument = app->argv; *argument; argument++)
        tw_free(*argument);
    tw_free((void *)app->argv);
    tw_free(app);
}

static tw_exit_status finish(void *user) {
    tw_app *app = user;
    if (app->has_begun)
        judge_and_write_outputs(app);
    if (app->window)
        close_window(app);
    end_game_and_report(app);
    if (!app->was_sdl_running)
        SDL_Quit();
    tw_signals_restore(app->previous_signals);
    tw_exit_status status = app->run.status;
    free_app(app);
    return status;
}

// ---- Making the app ----------------------------------------------------------------------------

tw_app *tw_app_create(const tw_game_desc *desc, int argc, char *const *argv,
                      tw_exit_status *status) {
    tw_app *app = TW_NEW(tw_app);
    app->desc = desc ? *desc : (tw_game_desc){0};
    app->recording_descriptor = -1;
    app->argv = TW_NEW_ARRAY(char *, (size_t)SDL_max(argc, 0) + 1);
    for (int i = 0; i < argc; i++)
        app->argv[i] = tw_copy_string(argv[i]);

    tw_failure failure;
    bool is_parsed = tw_options_parse(&app->options, argc, app->argv, &failure);
    if (is_parsed && !app->options.wants_help)
        return app;
    if (is_parsed)
        tw_options_print_help(&app->options, stdout);
    else
        (void)fprintf(stderr, "%s: %s\n", app->options.program, failure.text);
    *status = is_parsed ? TW_EXIT_OK : TW_EXIT_BAD_INPUT;
    free_app(app);
    return NULL;
}

tw_app_calls tw_calls_of_app(tw_app *app) {
    return (tw_app_calls){.user = app,
                          .run = &app->run,
                          .start = start,
                          .frame = frame,
                          .finish = finish,
                          .step = step,
                          .abandon = abandon};
}
