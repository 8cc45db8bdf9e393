// What the overlay asks of the display that its window is on. display.c is the desktop's, and
// web/display.c the browser's.
#pragma once

#include "host/platform/window.h"

typedef struct tw_overlay_display {
    float density;   ///< Pixels to one of a plain monitor's, which CSS calls a pixel.
    bool has_button; ///< One that opens the panel, for a screen that may have no keys.
} tw_overlay_display;

tw_overlay_display tw_overlay_display_of(const tw_window *window);

/// A page shows its button while the panel is closed, and listens for pasting while it is open.
void tw_overlay_display_set_open(bool is_open);
