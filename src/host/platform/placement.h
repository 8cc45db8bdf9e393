// Where a window opens when nobody has chosen its size. It is arithmetic alone.
#pragma once

#include <SDL3/SDL_rect.h>

typedef struct tw_placement_desc {
    int width, height; ///< What the game wants on a display of ordinary density. Above zero.
    /// If above zero, the game scales by whole numbers, and this is its height at a scale of 1.
    int unit_height;
    float density; ///< The display's scale, such as 1.5 for 150%.
    SDL_Rect room; ///< The display without its task bars. It must not be empty.
} tw_placement_desc;

/// The inside of a window that grows with the density, keeps its shape, and lies in the middle of
/// the room with all of its title bar and borders.
SDL_Rect tw_place_window(const tw_placement_desc *desc);
