// The platform calls the app. A run is one `start`, any number of `frame`s and one `finish`, and
// each loop here is a way to make those calls.
//
// Only one thread uses the game at a time, and is said to hold it. That is the main thread, except
// that the desktop loop lets go while it waits on the window system.
#pragma once

#include "host/platform/window.h"

/// The app, as a loop sees it. Call each function with the game.
typedef struct tw_app_calls {
    void *user;
    tw_run_state *run; ///< It lasts until `finish`.

    /// Makes the game. Given a `presenter`, it also opens the window and fills that in.
    /// False if the run has failed or is over: then no frame may follow, but `finish` still must.
    bool (*start)(void *user, tw_presenter *presenter);
    /// Runs the steps that are due at `now_ns`, on any steady clock. If there is a window and the
    /// run is not over, it then prepares a picture for the presenter. It never waits.
    void (*frame)(void *user, int64_t now_ns);
    /// Writes the run's outputs, ends the game and frees the app.
    tw_exit_status (*finish)(void *user);

    // For between frames, and from any thread.

    /// Runs steps outside any frame.
    void (*step)(void *user, int count);
    /// As `finish`, while the main thread is stuck in the window system. It ends the process.
    void (*abandon)(void *user);
} tw_app_calls;

/// Runs frames as fast as it can, on a simulated clock.
tw_exit_status tw_headless_loop(const tw_app_calls *app);

/// Runs frames in real time, and steps on a timer thread while a hidden window gives none. It does
/// not return if the run ends while the main thread stays blocked.
tw_exit_status tw_desktop_loop(const tw_app_calls *app);

/// Starts the run, and returns. The browser then calls for its frames, and at its end the program
/// exits with the run's status. It copies `app`.
void tw_browser_loop_begin(const tw_app_calls *app);
