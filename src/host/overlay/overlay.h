// The overlay that any online game gets: a panel for hosting and joining, and notices of what the
// match is doing. It is the view of a second, small game, which is drawn over the window's picture,
// so it is in no state, replay or frame. Whoever calls any of this must hold the run's game.
#pragma once

#include "host/platform/window.h"
#include <tickwork/online.h>

typedef struct tw_overlay tw_overlay;

/// All that it does to a match. They are called between steps, on whichever thread holds the game,
/// and perhaps while the devices are being read.
typedef struct tw_overlay_calls {
    void *user;
    void (*host)(void *user);
    void (*join)(void *user, const char *invitation);
    void (*watch)(void *user, const char *invitation);
    void (*leave)(void *user);
    void (*copy)(void *user); ///< The invitation, by `tw_clipboard_set`.
    /// Only for a run with no game of its own to go back to, and otherwise NULL. When its match is
    /// over the panel says why, and closing that calls this.
    void (*quit)(void *user);
} tw_overlay_calls;

/// What these point at must outlive the overlay.
typedef struct tw_overlay_desc {
    tw_run_state *run; ///< The overlay becomes its `filter`.
    const tw_match_status *status;
    tw_overlay_calls calls;
} tw_overlay_desc;

tw_overlay *tw_overlay_create(const tw_overlay_desc *desc);

/// NULL is ignored.
void tw_overlay_destroy(tw_overlay *overlay);

/// In each frame, after the game's picture is prepared. It gives way to an open inspector.
bool tw_overlay_prepare(tw_overlay *overlay, tw_window *window, int64_t now_ns,
                        tw_failure *failure);
