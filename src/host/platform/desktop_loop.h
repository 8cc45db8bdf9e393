// The loop in real time: frames on the main thread, and a timer thread for when they go quiet. It
// knows a window only as a presenter, so that tests can play the window system.
#pragma once

#include "host/app/app.h"
#include "host/render/renderer.h"

typedef struct tw_sight {
    bool is_seen;
    int refresh_rate; ///< Of the display, in frames a second; 0 if it is not known.
} tw_sight;

typedef struct tw_presenter {
    void *user;

    // On the main thread, without the game. These may block for any length of time.
    tw_sight (*pump)(void *user, const tw_settings *settings); ///< Applies them; gathers events.
    tw_presented (*present)(void *user, tw_failure *failure);  ///< Again, if it was skipped.

    // On the main thread, with the game. These must not wait on the window system.
    void (*post_events)(void *user);
    bool (*prepare)(void *user, float interpolation, tw_failure *failure);

    // On the timer thread, with the game, while the main thread is blocked.
    void (*release_input)(void *user);
    void (*poll_pads)(void *user);
} tw_presenter;

/// Returns when the run is over, unless the main thread stays blocked: then the timer thread writes
/// the outputs, finishes the run and ends the process.
void tw_loop_run(tw_runner *runner, const tw_presenter *presenter);

/// Finishes the run when the window system cannot be left in order: the main thread is inside it or
/// the GPU's driver, or its display is lost. Nothing of theirs is closed, and `exit` is not called,
/// as it would run their destructors.
_Noreturn void tw_end_process(tw_runner *runner);
