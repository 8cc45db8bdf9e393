// A check's verdict is the process's exit status, and a game's own code can lose it: by calling
// `exit(0)` in the middle of the run, or with a `main` that does not return what `tw_run` does.
#pragma once

#include <tickwork/app.h>

/// Whoever runs a program only to learn its verdict sets this in its environment. Without it a
/// program may go on from a failed run as it likes.
#define TW_CHECK_VARIABLE "TICKWORK_CHECK"

/// A check has begun, so `exit` fails it from now on. `program` must last until the guard ends.
void tw_exit_guard_begin(const char *program);

/// The check is over. If it failed and the variable is set, the process will exit with `status`.
void tw_exit_guard_end(tw_exit_status status);
