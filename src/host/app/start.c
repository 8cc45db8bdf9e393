// The start of a run: checks its outputs, opens its driver, makes the game, and opens the window.
#include "host/app/app.h"
#include "host/formats/file_host.h"
#include "host/os/files/files.h"
#include "host/os/files/play_files.h"
#include "host/os/process.h"
#include "play/replay/recorder.h"
#include "sim/create.h"
#include "sim/game/online.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_time.h>
#include <assert.h>
#include <errno.h>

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
    tw_host *host = tw_file_host_make(
        &(tw_file_host_desc){.executable_folder = folder, .executable_name = name});
    tw_free(name);
    return host;
}

static void create_dev_tools(tw_app *app, tw_log_desc *log) {
    if (!tw_linked_inspector || app->options.is_headless)
        return;
    tw_inspected_run inspected = {.state = &app->run,
                                  .recorder = app->recorder,
                                  .known_steps = app->driver.step_count,
                                  .step_once = tw_app_step_once,
                                  .user = app};
    app->inspector = tw_linked_inspector->create(&inspected, log);
    if (!app->run.is_driven)
        app->hot_reload = tw_linked_hot_reload->create();
}

static bool create_game(tw_app *app, tw_failure *failure) {
    tw_options *options = &app->options;
    // Written as it goes, the recording would destroy all that the run did not reach.
    if (options->is_unverified && tw_file_is_same(options->record_path, options->replay_path)) {
        options->record_path = NULL;
        options->renews_replay = true;
    }
    app->host = create_host(options->program);
    // Windows runs a program from inside a zip by unpacking that one file.
    if (tw_is_shipped && tw_has_assets && !tw_file_host_has_folder(app->host))
        return tw_fail(failure, "the game's assets folder is missing. Unpack the whole archive "
                                "first, and keep the program beside that folder.");
    app->storage = tw_app_open_saves(app);
    app->run_desc = (tw_run_desc){.seed = choose_seed(app),
                                  .arguments = (const char *const *)options->arguments,
                                  .host = app->host,
                                  .storage = app->storage,
                                  .is_only_guest_ = tw_options_join_match(options)};
    if (tw_linked_testing && !tw_linked_testing->open_driver(app, failure))
        return false;
    unsigned flags = (options->record_path || options->renews_replay ? TW_REPLAY_HAS_CHECKS : 0U) |
                     (app->driver.is_soak ? TW_REPLAY_IS_SOAK : 0U);
    app->recorder = tw_recorder_prepare(&app->desc, &app->run_desc, flags);
    tw_crash_report_begin(app);
    tw_game_desc desc = app->desc;
    create_dev_tools(app, &desc.log);
    tw_game *game = app->run.game =
        tw_game_create_again(&desc, &app->run_desc, app->opening, failure);
    if (!game)
        return false;

    tw_recorder_attach(app->recorder, game);
    if (options->sync_depth)
        app->sync_test = tw_linked_testing->create_sync_test(game, options->sync_depth);
    if (options->is_headless && options->walk_path)
        app->speaker = tw_linked_speaker->open(game, false);
    choose_size(app);
    tw_app_enable_thumbnails(app);
    return true;
}

static bool filter_event(void *user, const tw_window_event *event) {
    const tw_app *app = user;
    return app->inspector && !tw_game_role(app->run.game) &&
           tw_linked_inspector->take_event(app->inspector, event);
}

static bool open_window(tw_app *app, tw_presenter *presenter, tw_failure *failure) {
    tw_window_desc desc = {.run = &app->run,
                           .is_size_exact = app->options.width != 0,
                           .api = app->options.renderer,
                           .filter = filter_event,
                           .user = app};
    app->window = tw_window_open(&desc, failure);
    if (!app->window)
        return false;
    *presenter = tw_window_presenter(app->window);
    app->speaker = tw_linked_speaker->open(app->run.game, true);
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

bool tw_app_start(void *user, tw_presenter *presenter) {
    tw_app *app = user;
    const tw_options *options = &app->options;
    assert(!app->run.program); // It starts once.
    app->previous_platform = tw_platform_begin();
    app->previous_signals = tw_signals_catch(); // SDL leaves alone a signal that has a handler.
    app->run = (tw_run_state){.program = options->program,
                              .step_limit = options->has_steps ? options->steps : UINT64_MAX,
                              .fps = options->fps,
                              .runs_hidden = options->runs_hidden,
                              .is_driven = tw_options_are_driven(options)};
    if (tw_app_is_check(app))
        tw_exit_guard_begin(options->program);

    if (options->online.machine_count) { // No frame follows, as that is the whole run.
        app->host = create_host(options->program);
        tw_linked_online->check(app);
        return false;
    }

    // Recording comes last, so that a run that cannot start leaves an older recording as it was.
    tw_failure failure;
    app->has_begun = tw_check_outputs(options, &failure) && create_game(app, &failure) &&
                     (!presenter || open_window(app, presenter, &failure)) &&
                     open_gpu_if_needed(app, &failure) &&
                     (!tw_linked_online || tw_linked_online->start(app, &failure)) &&
                     (!options->record_path || start_recording(app, &failure));
    if (!app->has_begun) {
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "%s", failure.text);
        return false;
    }
    if (app->run.is_driven)
        tw_linked_testing->watch_errors(app->run.game, &app->errors);
    tw_call_driver(app,
                   tw_options_start_match(options) ? app->driver.check_step : app->driver.begin);
    return true;
}
