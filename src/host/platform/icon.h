// The picture in a window's title bar and on its task bar button.
#pragma once

#include <SDL3/SDL_video.h>
#include <stddef.h>

/// Names the PNG of every window to come. The bytes must last. Code that `tickwork_add_game`
/// writes calls this before `main`.
void tw_set_icon(const unsigned char *png, size_t size);

/// Does nothing if no icon was set. A damaged one is a warning.
void tw_show_icon(SDL_Window *window);
