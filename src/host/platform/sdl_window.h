// What the desktop's window has beyond window.h, for the inspector and the overlay.
#pragma once

#include "host/platform/devices.h"
#include "host/platform/window.h"

struct tw_window_event {
    const SDL_Event *sdl;
    tw_window_size size;
};

SDL_Window *tw_window_sdl(const tw_window *window);
