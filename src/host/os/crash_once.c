// Lets one of the threads that crash together make the report.
#include "host/os/crash_once.h"

#include "host/os/worker.h"
#include <SDL3/SDL_timer.h>
#include <stdatomic.h>

enum {
    /// For saves that are being written. The crash may hold a lock that they need, such as
    /// malloc's.
    MAX_SAVING_MS = 5000,
    MAX_WAITING_MS = 3000,
    POLL_MS = 50,
};

// A handler can reach only globals, and a crash is of the whole process anyway.
static atomic_int reporters;
static atomic_bool has_reported;

void tw_crash_report_once(tw_crash_reporter *report, const char *signal_name, bool is_null_access) {
    if (atomic_fetch_add(&reporters, 1) > 0) {
        for (int ms = 0; ms < MAX_WAITING_MS && !atomic_load(&has_reported); ms += POLL_MS)
            SDL_Delay(POLL_MS);
        return;
    }
    report(signal_name, is_null_access);
    tw_workers_wait(MAX_SAVING_MS);
    atomic_store(&has_reported, true);
}
