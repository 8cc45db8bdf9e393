// `tw_run` in a browser. A headless run is as on a desktop. Any other has to give the thread back
// to the browser, and does so without returning, so that all that `main` has made stays valid.
#include "base/print.h"
#include "host/app/app.h"
#include "host/os/files/files.h"
#include "host/settings/folder.h"
#include "play/replay/recorder.h"
#include "sim/save/saves.h"
#include <emscripten/emscripten.h>
#include <emscripten/eventloop.h>

static tw_app *played_app;

/// For the page, while the run is under way: writes its replay so far.
EMSCRIPTEN_KEEPALIVE bool tw_web_write_replay(const char *path);

bool tw_web_write_replay(const char *path) {
    tw_buffer replay = {0};
    bool is_written = tw_recorder_copy(played_app->recorder, &replay, NULL) &&
                      tw_file_write(path, replay.bytes, replay.size, NULL);
    tw_buffer_free(&replay);
    return is_written;
}

/// For a page that is about to close, but may yet stay.
EMSCRIPTEN_KEEPALIVE void tw_web_suspend_saves(void);

void tw_web_suspend_saves(void) {
    if (!played_app->run.is_driven)
        tw_saves_suspend(played_app->run.game);
}

static void begin(void *app) {
    tw_app_calls calls = tw_calls_of_app(app);
    tw_browser_loop_begin(&calls);
}

int tw_run(const tw_game_desc *desc, int argc, char **argv) {
    tw_exit_status status;
    tw_app *app = tw_app_create(desc, argc, argv, &status);
    if (!app)
        return (int)status;
    app->desc.theme = desc ? desc->theme : NULL; // A game may change it in place.
    tw_app_calls calls = tw_calls_of_app(app);
    if (app->options.is_headless && tw_options_start_match(&app->options)) {
        tw_print_error("%s: a headless run in a browser cannot be in a match\n",
                       app->options.program);
        tw_app_free(app);
        return TW_EXIT_BAD_INPUT;
    }
    if (app->options.is_headless)
        return (int)tw_headless_loop(&calls);
    played_app = app;
    tw_fetch_player_storage(&app->desc, app->options.program, begin, app);
    emscripten_unwind_to_js_event_loop();
}
