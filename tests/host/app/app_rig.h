// An app for a test to call by hand.
#pragma once

#include "host/app/app.h"

/// It has `options` in place of a command line. Started with no presenter, it opens no window.
static inline tw_app *create_app(const tw_game_desc *desc, tw_options options) {
    tw_exit_status status;
    tw_app *app = tw_app_create(desc, 0, NULL, &status);
    options.program = app->options.program;
    app->options = options;
    return app;
}
