// Whether other windows cover ours under X11, which the server knows but SDL does not ask.
#pragma once

#include "host/platform/x11.h"
#include <SDL3/SDL_video.h>

typedef struct tw_x11_cover tw_x11_cover;

/// Call it before `window` is shown. NULL on any other window system; the rest accept NULL.
tw_x11_cover *tw_x11_cover_create(SDL_Window *window, const tw_x11_loss *loss);
void tw_x11_cover_destroy(tw_x11_cover *cover);

/// True while none of the window can be seen. With a compositor, X11 never says so.
bool tw_x11_is_covered(tw_x11_cover *cover);
