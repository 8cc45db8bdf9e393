// Which saves a run has, and how their thumbnails are drawn.
#include "host/app/app.h"

#include "host/settings/folder.h"
#include "sim/save/saves.h"

tw_storage *tw_app_open_saves(const tw_app *app) {
    const tw_options *options = &app->options;
    bool is_repeatable = options->is_headless || app->run.is_driven;
    if (options->saves_path) {
        tw_storage *storage = tw_folder_storage_create(options->saves_path);
        // Which step gets a result must not depend on how fast the disk is.
        if (is_repeatable)
            storage->run_behind = NULL;
        return storage;
    }
    if (is_repeatable)
        return NULL;
    tw_storage *storage = tw_player_storage_create(&app->desc, options->program);
    if (!storage)
        tw_run_print(&app->run, "there is no home folder, so nothing is kept; see --saves");
    return storage;
}

void tw_app_close_saves(const tw_app *app) {
    if (app->options.saves_path)
        tw_folder_storage_destroy(app->storage);
    else
        tw_player_storage_destroy(app->storage);
}

static bool draw_thumbnail(tw_game *game, int width, int height, tw_pixels *pixels, void *user) {
    tw_app *app = user;
    // While the timer thread steps, the main one may be blocked inside the GPU's driver.
    if (!app->options.is_headless && !tw_is_main_thread())
        return false;
    tw_renderer *renderer =
        app->window ? tw_window_renderer(app->window) : tw_app_renderer(app, NULL);
    if (!renderer)
        tw_game_set_photographer(game, NULL, NULL);
    return renderer && tw_render_to_pixels(renderer, game, width, height, 1, pixels, NULL);
}

static tw_readback *start_thumbnail(tw_game *game, int width, int height, void *user) {
    const tw_app *app = user;
    return tw_is_main_thread() && app->window
               ? tw_renderer_start_readback(tw_window_renderer(app->window), game, width, height)
               : NULL;
}

void tw_app_enable_thumbnails(tw_app *app) {
    const tw_options *options = &app->options;
    // A run that must repeat has no writer thread, and waits however slow the GPU is.
    if (app->storage && app->storage->run_behind)
        tw_game_set_readback_starter(app->run.game, start_thumbnail, app);
    else if (app->storage || app->driver.needs_gpu || options->frame_path || !options->is_headless)
        tw_game_set_photographer(app->run.game, draw_thumbnail, app);
}
