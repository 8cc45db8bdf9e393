#define _POSIX_C_SOURCE 200809L
#include "host/app/exit_guard.h"

#include "base/memory.h"
#include "host/app/app.h"
#include <stdlib.h>
#include <unistd.h>

// A function for `atexit` can reach only globals, and an exit is for the whole process anyway.
static struct {
    pid_t process; ///< A child that the game forks may exit as it likes.
    const char *unfinished_program;
    tw_exit_status failed_status;
} guard;

static void keep_verdict(void) {
    if (getpid() != guard.process || (!guard.unfinished_program && !guard.failed_status))
        return;
    if (guard.unfinished_program)
        (void)fprintf(stderr, "%s: the game called exit() in the middle of a check; use tw_quit\n",
                      guard.unfinished_program);
    (void)fflush(NULL);
    _Exit(guard.unfinished_program ? TW_EXIT_CHECK_FAILED : (int)guard.failed_status);
}

static bool is_check(const tw_options *options) {
    return tw_options_are_driven(options) || options->sync_depth > 0;
}

void tw_exit_guard_watch(const tw_runner *runner) {
    if (!is_check(&runner->options))
        return;
    if (!guard.process && atexit(keep_verdict) != 0)
        tw_out_of_memory("a function to run at exit");
    guard.process = getpid();
    guard.unfinished_program = runner->options.program;
}

void tw_exit_guard_release(const tw_runner *runner) {
    if (!is_check(&runner->options))
        return;
    guard.unfinished_program = NULL;
    if (runner->status != TW_EXIT_OK && getenv(TW_CHECK_VARIABLE))
        guard.failed_status = runner->status;
}
