// A game's window, with its GPU and its devices.
#pragma once

#include "host/platform/desktop_loop.h"

typedef struct tw_window tw_window;

/// The window is not shown until its first pump, which may block. `runner` must outlive it.
tw_window *tw_window_open(tw_runner *runner, tw_failure *failure);

/// Whether its display has gone. It cannot be closed then, as that waits for the display's answer.
bool tw_window_is_lost(tw_window *window);

void tw_window_close(tw_window *window);

tw_presenter tw_window_presenter(tw_window *window);
