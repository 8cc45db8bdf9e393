#include "host/os/signals.h"
#include "host/platform/window.h"
#include "sim/save/saves.h"
#include <SDL3/SDL_init.h>

static void run_in_window(tw_runner *runner) {
    tw_failure failure;
    tw_window *window = tw_window_open(runner, &failure);
    if (!window) {
        tw_runner_fail(runner, TW_EXIT_BAD_INPUT, &failure);
        return;
    }
    if (tw_runner_open_gpu(runner)) {
        tw_presenter presenter = tw_window_presenter(window);
        tw_loop_run(runner, &presenter);
        tw_runner_write_outputs(runner);
        tw_saves_close(runner->game); // While the window's renderer can draw a thumbnail.
        // A driver that has lost its device may crash as it is closed, before the exit hooks.
        tw_saves_keep_all(runner->game);
    }
    if (tw_window_is_lost(window))
        tw_end_process(runner);
    tw_window_close(window);
}

static tw_exit_status run(const tw_game_desc *desc, const tw_options *options) {
    tw_runner runner;
    if (!tw_runner_start(&runner, desc, options))
        return runner.status;
    if (!options->is_headless) {
        run_in_window(&runner);
    } else if (tw_runner_open_gpu(&runner)) {
        tw_runner_run_headless(&runner);
        tw_runner_write_outputs(&runner);
    }
    return tw_runner_finish(&runner);
}

int tw_run(const tw_game_desc *desc, int argc, char **argv) {
    tw_options options;
    tw_failure failure;
    if (!tw_options_parse(&options, argc, argv, &failure)) {
        (void)fprintf(stderr, "%s: %s\n", options.program, failure.text);
        return TW_EXIT_BAD_INPUT;
    }
    if (options.wants_help) {
        tw_options_print_help(&options, stdout);
        return TW_EXIT_OK;
    }

    bool is_sdl_shared = SDL_WasInit(0) != 0;
    tw_signals previous = tw_signals_catch(); // SDL leaves alone a signal that has a handler.
    tw_exit_status status = run(desc, &options);
    if (!is_sdl_shared)
        SDL_Quit();
    tw_signals_restore(previous);
    return (int)status;
}
