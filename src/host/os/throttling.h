// Keeps the system from slowing the timers of a program that cannot be seen: App Nap on macOS, and
// power throttling on Windows. The machine may still go to sleep.
#pragma once

#include <stdbool.h>

/// All zeros leaves the system to do as it likes.
typedef struct tw_throttling {
    bool is_held_off;
    void *activity; ///< The token that macOS gives.
} tw_throttling;

/// Any thread. It costs nothing unless `on` has changed.
void tw_throttling_hold_off(tw_throttling *throttling, bool on);
