// A game's window, with its renderer and its input devices. The app opens it and draws into it. A
// loop works it only as a presenter, so that a test can play the window system. window.c is the
// desktop's, and web/window.c the browser's.
#pragma once

#include "host/platform/run_state.h"
#include "host/render/renderer.h"

typedef struct tw_visibility {
    bool is_visible;
    int refresh_rate; ///< Of the display, in frames a second; 0 if it is not known.
} tw_visibility;

/// What a loop can do while the window system keeps the main thread in a loop of its own.
typedef struct tw_modal_turn {
    void (*run)(void *loop);
    void *loop;
} tw_modal_turn;

/// A window, as a loop sees it.
typedef struct tw_presenter {
    void *user;

    // On the main thread, without the game. These may block for any length of time.

    /// Applies the settings, and gathers the window system's events.
    tw_visibility (*pump)(void *user, const tw_settings *settings);
    /// Shows the prepared picture. If that is skipped, it can be called again.
    tw_presented (*present)(void *user, tw_failure *failure);

    /// On the main thread, with the game: posts the gathered events as input. It never waits.
    void (*post_events)(void *user);

    // On the timer thread, with the game, while the main thread is blocked.
    void (*release_input)(void *user);
    void (*poll_pads)(void *user);

    /// From now on a `pump` that the player holds up, by dragging the window, runs `turn` about
    /// once a frame. May be NULL.
    void (*set_modal_turn)(void *user, tw_modal_turn turn);
} tw_presenter;

typedef struct tw_window tw_window;

/// Only the desktop has these, for the inspector; see sdl_window.h.
typedef struct tw_window_event tw_window_event;

typedef struct tw_window_desc {
    tw_run_state *run;  ///< It must outlive the window, which opens at the run's size.
    bool is_size_exact; ///< Otherwise the size follows the display's density, and fits on it.
    tw_graphics_api api;
    /// Sees each event first, and returns true to keep it from the game. May be NULL.
    bool (*filter)(void *user, const tw_window_event *event);
    void *user;
} tw_window_desc;

/// NULL on failure. The window is not shown until its first pump, which may block.
tw_window *tw_window_open(const tw_window_desc *desc, tw_failure *failure);

/// Whether its display has gone. It cannot be closed then, as that waits for the display's answer.
bool tw_window_is_lost(tw_window *window);

void tw_window_close(tw_window *window);

tw_presenter tw_window_presenter(tw_window *window);
tw_renderer *tw_window_renderer(const tw_window *window);
