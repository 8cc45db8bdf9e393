// A frame of a run: its steps, with the driver and the checks around each, and then its picture.
#include "host/app/app.h"
#include "play/replay/recorder.h"
#include "sim/game/game.h"
#include "sim/save/saves.h"
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <inttypes.h>

bool tw_app_step_once(void *user) {
    tw_app *app = user;
    assert(!tw_game_is_busy(app->run.game));
    tw_call_driver(app, app->driver.before_step);
    if (app->run.is_stopped)
        return false;
    tw_failure difference;
    if (!app->sync_test)
        tw_game_step(app->run.game);
    else if (!tw_linked_testing->step_sync_test(app->sync_test, &difference))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "--sync-test failed with seed %" PRIu64 ": %s",
                    app->run_desc.seed, difference.text);
    app->run.steps++;
    if (app->driver.is_soak)
        tw_game_set_quit(app->run.game, false);
    tw_call_driver(app, app->driver.after_step);
    return true;
}

static bool can_step(tw_app *app) {
    return !tw_run_is_over(&app->run) && tw_saves_are_ready(app->run.game);
}

void tw_app_step(void *user, int count) {
    tw_app *app = user;
    assert(app->has_begun);
    bool is_playing = true;
    // A match neither pauses nor reloads, as the other machines would not.
    const bool is_in_match = app->online && tw_linked_online->step(app->online, count);
    if (app->inspector && !is_in_match)
        is_playing = tw_linked_inspector->step(app->inspector, count);
    else if (!is_in_match)
        for (int i = 0; i < count && can_step(app); i++)
            if (!tw_app_step_once(app))
                return;
    if (is_playing)
        tw_linked_speaker->update(app->speaker, (int64_t)SDL_GetTicksNS());
    if (app->hot_reload && !is_in_match)
        tw_linked_hot_reload->poll(app->hot_reload, app->run.game);
    // The recorder writes once in a second of play, which in slow motion is longer than a second.
    if (!app->options.is_headless && SDL_GetTicks() - app->flushed_ms >= 1000) {
        app->flushed_ms = SDL_GetTicks();
        tw_recorder_flush(app->recorder);
    }
}

void tw_app_frame(void *user, int64_t now_ns) {
    tw_app *app = user;
    tw_run_state *run = &app->run;
    tw_app_step(app, tw_game_begin_frame(run->game, now_ns));
    if (!app->window || tw_run_is_over(run))
        return;
    float interpolation = tw_game_frame_time(run->game)->interpolation;
    tw_failure failure;
    bool is_ready;
    if (!app->online || !tw_linked_online->prepare(app->online, &is_ready, &failure))
        is_ready =
            app->inspector
                ? tw_linked_inspector->prepare(app->inspector, app->window, interpolation, &failure)
                : tw_renderer_prepare(tw_window_renderer(app->window), run->game, run->width_px,
                                      run->height_px, interpolation, &failure);
    if (is_ready && app->online)
        is_ready = tw_linked_online->prepare_overlay(app->online, now_ns, &failure);
    if (!is_ready)
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "%s", failure.text);
}
