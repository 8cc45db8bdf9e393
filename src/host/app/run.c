// `tw_run`: makes the app, and gives it to the loop that its flags ask for.
#include "host/app/app.h"

int tw_run(const tw_game_desc *desc, int argc, char **argv) {
    tw_exit_status status;
    tw_app *app = tw_app_create(desc, argc, argv, &status);
    if (!app)
        return (int)status;
    // Neither loop returns before the run ends, so a game may still change its theme in place.
    app->desc.theme = desc ? desc->theme : NULL;
    tw_app_calls calls = tw_calls_of_app(app);
    return (int)(app->options.is_headless ? tw_headless_loop(&calls) : tw_desktop_loop(&calls));
}
