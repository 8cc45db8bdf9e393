// Two things that SDL does not do under X11: survive the loss of the server, and notice that other
// windows cover ours. Xlib is loaded at run time, and the little of it that is used is declared by
// hand, so building needs no X11 headers. Every function accepts NULL for its object.
#pragma once

#include <SDL3/SDL_video.h>

typedef struct tw_x_display tw_x_display; ///< Xlib's `Display`.

// ---- x11_disconnect.c --------------------------------------------------------------------------

typedef struct tw_x11_guard tw_x11_guard;

/// From here on, calls on a lost connection fail and return. NULL unless the window is on X11 with
/// libX11 1.7 or later. Destroy it once SDL's video has quit.
tw_x11_guard *tw_x11_guard_create(SDL_Window *window);
void tw_x11_guard_destroy(tw_x11_guard *guard);

/// Guards another connection too.
void tw_x11_guard_add(const tw_x11_guard *guard, tw_x_display *display);

/// Whether a call has failed because the server is gone.
bool tw_x11_is_lost(const tw_x11_guard *guard);

/// The same, after a round trip to the server.
bool tw_x11_is_lost_now(const tw_x11_guard *guard);

// ---- x11_occlusion.c ---------------------------------------------------------------------------

typedef struct tw_x11_occlusion tw_x11_occlusion;

/// Call it before `window` is shown. NULL on any other window system.
tw_x11_occlusion *tw_x11_occlusion_create(SDL_Window *window, const tw_x11_guard *guard);
void tw_x11_occlusion_destroy(tw_x11_occlusion *occlusion);

/// True while none of the window can be seen. With a compositor, X11 never says so.
bool tw_x11_is_occluded(tw_x11_occlusion *occlusion);
