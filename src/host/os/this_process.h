// What a run asks of the system about its own process. The signals that would end it become a
// request to quit, which a loop polls, and SIGXFSZ becomes a write that fails.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    TW_MAX_CAUGHT_SIGNALS = 8
};

/// The handlers that were there before.
typedef struct tw_signals {
    void (*handlers[TW_MAX_CAUGHT_SIGNALS])(int);
    bool is_caught[TW_MAX_CAUGHT_SIGNALS];
} tw_signals;

/// Another SIGINT, SIGTERM or SIGQUIT, seconds after the first signal, ends the process at once: a
/// step may be stuck.
tw_signals tw_signals_catch(void);
void tw_signals_restore(tw_signals previous);

/// Makes logging off and shutting down a request to quit too, where they send no signal to a
/// program that has a window. It lasts until the signals are restored.
void tw_signals_catch_logoff(void);

/// Any thread.
bool tw_signal_has_arrived(void);

/// Keeps the system from slowing the timers of a program that cannot be seen: App Nap on macOS, and
/// power throttling on Windows. The machine may still sleep. All zeros leaves the system alone.
typedef struct tw_throttling {
    bool is_held_off;
    void *activity; ///< The token that macOS gives.
} tw_throttling;

/// Any thread. It costs nothing unless `on` has changed.
void tw_throttling_hold_off(tw_throttling *throttling, bool on);

/// The bytes that the whole process has allocated and not freed, those of the game's own code and
/// of libraries too. 0 where the C library does not tell: it is known with glibc and on macOS.
size_t tw_heap_bytes_in_use(void);
