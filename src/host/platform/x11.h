// Living on when the X server goes. Xlib's own answer is to call `exit`, which would skip the
// closing save.
#pragma once

#include <SDL3/SDL_video.h>

typedef struct tw_x11_loss tw_x11_loss;
typedef struct tw_x_display tw_x_display; ///< Xlib's `Display`.

/// NULL, which the others accept, unless the window is on X11 with libX11 1.7 or later. From here
/// on, calls on a lost connection fail and return. Destroy it once SDL's video has quit.
tw_x11_loss *tw_x11_loss_create(SDL_Window *window);
void tw_x11_loss_destroy(tw_x11_loss *loss);

/// The same for another connection.
void tw_x11_outlive(const tw_x11_loss *loss, tw_x_display *display);

/// Whether a call has failed for that reason.
bool tw_x11_is_lost(const tw_x11_loss *loss);

/// The same, after asking the server.
bool tw_x11_find_loss(const tw_x11_loss *loss);
