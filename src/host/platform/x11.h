// Two things that SDL does not do under X11: survive the loss of the server, and notice that other
// windows cover ours. Every function accepts NULL for its object.
#pragma once

#include <SDL3/SDL_video.h>

typedef struct tw_x11 tw_x11;

/// Call it before `window` is shown. From here on, with libX11 1.7 or later, calls on a lost
/// connection fail and return. NULL on any other window system. Destroy it once SDL's video has
/// quit.
tw_x11 *tw_x11_create(SDL_Window *window);
void tw_x11_destroy(tw_x11 *x11);

/// Whether a call has failed because the server is gone.
bool tw_x11_is_lost(const tw_x11 *x11);

/// The same, after a round trip to the server.
bool tw_x11_is_lost_now(const tw_x11 *x11);

/// True while none of the window can be seen. With a compositor, X11 never says so.
bool tw_x11_is_occluded(tw_x11 *x11);
