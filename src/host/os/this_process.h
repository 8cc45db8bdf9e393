// Turns the signals that would end the process into a request to quit, which a loop polls, and
// SIGXFSZ into a write that fails.
#pragma once

#include <stdbool.h>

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

/// Any thread.
bool tw_signal_has_arrived(void);
