// Catches fatal signals, so that the app can leave a message and a replay behind a crash. The calls
// on files that are safe meanwhile are in files/files.h.
#pragma once

#include <stdbool.h>

/// Runs in the signal handler, on the thread that crashed, and once however many threads do. It may
/// make only async-signal-safe calls. `is_null_access` is false where the system does not say.
typedef void tw_crash_reporter(const char *signal_name, bool is_null_access);

/// Until the handler is removed, SIGSEGV, SIGBUS, SIGFPE, SIGILL and SIGABRT call `report`, give
/// the workers a few seconds to finish, and then do what they did before. Call it on the main
/// thread, and not while a handler is installed.
void tw_crash_handler_install(tw_crash_reporter *report);
void tw_crash_handler_remove(void);

/// Gives the calling thread a stack on which to report an overflow of its own. One thread may call
/// this besides the main one. On Windows every thread has one without asking.
void tw_crash_handler_add_thread(void);

/// Async-signal-safe.
long tw_process_id(void);
