// Fits the default window, with its frame, on a display.
#include "host/platform/placement.h"

#include <assert.h>

// At a density of 1. Only some window systems tell a frame's size before it is shown, so these
// cover the usual ones: a title bar is 31 on Windows and 37 in GNOME, and a border is 8 on Windows.
enum {
    TITLE_BAR = 40,
    BORDER = 8,
};

SDL_Rect tw_place_window(const tw_placement_desc *desc) {
    assert(desc->width > 0 && desc->height > 0 && desc->room.w > 0 && desc->room.h > 0);
    double density = SDL_max(desc->density, 1.0f);
    int title_bar = (int)(TITLE_BAR * density), border = (int)(BORDER * density);
    SDL_Rect inside = {desc->room.x + border, desc->room.y + title_bar, desc->room.w - 2 * border,
                       desc->room.h - title_bar - border};

    double height = SDL_min(desc->height * density, inside.h);
    height = SDL_min(height, (double)inside.w * desc->height / desc->width);
    if (desc->unit_height > 0 && height >= desc->unit_height)
        height = (int)height - (int)height % desc->unit_height; // Any more would be black bars.
    SDL_Rect window = {.w = SDL_max((int)(height * desc->width / desc->height + 0.5), 1),
                       .h = SDL_max((int)height, 1)};
    window.x = inside.x + (inside.w - window.w) / 2;
    window.y = inside.y + (inside.h - window.h) / 2;
    return window;
}
