// A page has no signals. It ends a run through the loop.
#include "host/os/this_process.h"

tw_signals tw_signals_catch(void) {
    return (tw_signals){0};
}

void tw_signals_restore(tw_signals previous) {
    (void)previous;
}

bool tw_signal_has_arrived(void) {
    return false;
}
