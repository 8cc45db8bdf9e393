// Makes and frees the app. Its three calls are in start.c, frame.c and finish.c.
#include "host/app/app.h"

#include "base/print.h"
#include "host/os/terminal.h"
#include "host/platform/dialog.h"
#include <stdlib.h>

tw_app *tw_app_create(const tw_game_desc *desc, int argc, char *const *argv,
                      tw_exit_status *status) {
    tw_app *app = TW_NEW(tw_app);
    app->desc = tw_copy_description(&app->copies, desc);
    app->recording_descriptor = -1;
    argc = argc > 0 ? argc : 0;
    char **words = tw_arena_alloc(&app->copies, ((size_t)argc + 1) * sizeof *words);
    for (int i = 0; i < argc; i++) {
        char *word = tw_argument_in_utf8(argv, i);
        words[i] = tw_arena_format(&app->copies, "%s", word);
        tw_free(word);
    }
    words[argc] = NULL;

    tw_failure failure;
    bool is_parsed = tw_options_parse(&app->options, argc, words, &failure);
    if (is_parsed && !app->options.wants_help)
        return app;
    if (is_parsed) {
        tw_options_print_help(&app->options, stdout);
    } else {
        tw_print_error("%s: %s\n", app->options.program, failure.text);
        tw_app_tell_player(app, failure.text);
    }
    *status = is_parsed ? TW_EXIT_OK : TW_EXIT_BAD_INPUT;
    tw_app_free(app);
    return NULL;
}

void tw_app_free(tw_app *app) {
    tw_arena_free(&app->copies);
    tw_free(app);
}

const char *tw_app_dialog_title(const tw_app *app) {
    const tw_options *options = &app->options;
    bool is_scripted = options->is_headless || options->has_steps || options->frame_path ||
                       options->wants_report || tw_options_are_driven(options) ||
                       getenv(TW_CHECK_VARIABLE);
    if (!tw_is_shipped || is_scripted)
        return NULL;
    return app->desc.title ? app->desc.title : options->program;
}

void tw_app_tell_player(const tw_app *app, const char *text) {
    const char *title = tw_app_dialog_title(app);
    if (title)
        tw_dialog_show(title, text);
}

tw_app_calls tw_calls_of_app(tw_app *app) {
    return (tw_app_calls){.user = app,
                          .run = &app->run,
                          .start = tw_app_start,
                          .frame = tw_app_frame,
                          .finish = tw_app_finish,
                          .step = tw_app_step,
                          .abandon = tw_app_abandon};
}

tw_renderer *tw_app_renderer(tw_app *app, tw_failure *failure) {
    if (!app->renderer)
        app->renderer =
            tw_renderer_open(&(tw_renderer_desc){.api = app->options.renderer}, failure);
    return app->renderer;
}
