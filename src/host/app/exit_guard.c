// A check's verdict is the process's exit status, and a game's own code can lose it: by calling
// `exit(0)` in the middle of the run, or with a `main` that does not return what `tw_run` does. A
// function for `atexit` overrules that.
#include "host/app/app.h"
#include "host/os/crash_handler.h"
#include <stdio.h>
#include <stdlib.h>

// A function for `atexit` can reach only globals, and an exit is for the whole process anyway.
static struct {
    long process; ///< A child that the game forks may exit as it likes.
    const char *unfinished_program;
    tw_exit_status failed_status;
} guard;

static void keep_verdict(void) {
    if (tw_process_id() != guard.process || (!guard.unfinished_program && !guard.failed_status))
        return;
    if (guard.unfinished_program)
        (void)fprintf(stderr, "%s: the game called exit() in the middle of a check; use tw_quit\n",
                      guard.unfinished_program);
    (void)fflush(NULL);
    _Exit(guard.unfinished_program ? TW_EXIT_CHECK_FAILED : (int)guard.failed_status);
}

void tw_exit_guard_begin(const char *program) {
    if (!guard.process && atexit(keep_verdict) != 0)
        tw_out_of_memory("a function to run at exit");
    guard.process = tw_process_id();
    guard.unfinished_program = program;
}

void tw_exit_guard_end(tw_exit_status status) {
    guard.unfinished_program = NULL;
    if (status != TW_EXIT_OK && getenv(TW_CHECK_VARIABLE))
        guard.failed_status = status;
}
