// The rules for when a run is over and what it exits with, which every loop and driver shares.
#include "host/platform/run_state.h"

#include "base/print.h"
#include "host/os/this_process.h"
#include <stdarg.h>
#include <stdio.h>

bool tw_run_is_over(const tw_run_state *run) {
    return run->is_stopped || tw_game_has_quit(run->game) || tw_signal_has_arrived() ||
           run->steps >= run->step_limit;
}

tw_settings tw_run_settings(const tw_run_state *run) {
    tw_settings settings = *tw_game_settings(run->game);
    if (run->fps && (settings.frame_cap == 0 || run->fps < settings.frame_cap))
        settings.frame_cap = run->fps;
    settings.runs_while_hidden |= run->runs_hidden;
    return settings;
}

TW_PRINTF_(2, 0) static void print(const tw_run_state *run, const char *format, va_list arguments) {
    char text[2 * sizeof(tw_failure)];
    (void)vsnprintf(text, sizeof text, format, arguments);
    tw_print_error("%s: %s\n", run->program, text);
}

void tw_run_print(const tw_run_state *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(run, format, arguments);
    va_end(arguments);
}

void tw_run_fail(tw_run_state *run, tw_exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(run, format, arguments);
    va_end(arguments);
    run->is_stopped = true;
    if (run->status != TW_EXIT_OK)
        return;
    run->status = status;
    va_start(arguments, format);
    (void)vsnprintf(run->failure.text, sizeof run->failure.text, format, arguments);
    va_end(arguments);
}
