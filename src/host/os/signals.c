// Handlers that only note that a signal came, so that a game can save before it quits.
//
// Without this, glibc's `signal` resets the handler and lets a signal interrupt writes.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/this_process.h"
#include <signal.h>
#include <stdatomic.h>
#include <tickwork/base/macros.h>
#include <time.h>
#ifdef _WIN32
#include "host/os/windows/shared.h"
#endif

// A handler has nowhere to write but a global, and a signal is for the whole process anyway.
static atomic_llong first_signal_time;

static void note_signal(int number) {
    // Tools such as `timeout` send their signal twice in quick succession, so only a signal that
    // comes this long after the first ends the process at once.
    const int grace_seconds = 2;
    // NOLINTBEGIN(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp): POSIX allows these.
    long long now = (long long)time(NULL) + 1, first = 0;
    bool is_first = atomic_compare_exchange_strong(&first_signal_time, &first, now);
    if (is_first || now - first < grace_seconds) {
        (void)signal(number, note_signal); // Windows resets the handler at each signal.
        return;
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    // NOLINTEND(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp)
}

static void ask_to_quit(void) {
    // NOLINTNEXTLINE(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp)
    atomic_compare_exchange_strong(&first_signal_time, &(long long){0}, (long long)time(NULL) + 1);
}

#ifndef _WIN32
/// For signals that the system sends again and again, while the game is busy saving.
static void note_repeated_signal(int number) {
    (void)number;
    ask_to_quit();
}

/// Unlike `SIG_IGN`, this does not pass to the programs that the game starts.
static void let_the_write_fail(int number) {
    (void)number;
}
#endif

static const struct {
    int number;
    void (*handler)(int);
    bool is_only_if_default; ///< The program, or one such as `nohup`, may have chosen otherwise.
} caught[] = {
    {SIGINT, note_signal, false},
    {SIGTERM, note_signal, false},
#ifdef _WIN32
    {SIGBREAK, note_signal, false},
#else
    {SIGQUIT, note_signal, true},          {SIGHUP, note_repeated_signal, true},
    {SIGPIPE, note_repeated_signal, true}, {SIGXCPU, note_repeated_signal, true},
    {SIGXFSZ, let_the_write_fail, true},
#endif
};
_Static_assert(TW_COUNT(caught) <= TW_MAX_CAUGHT_SIGNALS, "each has a place in tw_signals");

tw_signals tw_signals_catch(void) {
    tw_signals previous = {0};
    for (int i = 0; i < TW_COUNT(caught); i++) {
#ifndef _WIN32
        struct sigaction present;
        if (caught[i].is_only_if_default &&
            (sigaction(caught[i].number, NULL, &present) != 0 || present.sa_handler != SIG_DFL))
            continue;
#endif
        previous.is_caught[i] = true;
        previous.handlers[i] = signal(caught[i].number, caught[i].handler);
    }
#ifdef _WIN32
    tw_endings_catch(ask_to_quit);
#endif
    return previous;
}

void tw_signals_restore(tw_signals previous) {
    for (int i = 0; i < TW_COUNT(caught); i++)
        if (previous.is_caught[i])
            (void)signal(caught[i].number, previous.handlers[i]);
#ifdef _WIN32
    tw_endings_release();
#endif
    atomic_store(&first_signal_time, 0);
}

bool tw_signal_has_arrived(void) {
    return atomic_load_explicit(&first_signal_time, memory_order_relaxed) != 0;
}

#ifndef _WIN32
void tw_signals_catch_logoff(void) {}
#endif
