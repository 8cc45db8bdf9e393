// A desktop's display, which adds nothing to the overlay.
#include "host/overlay/display.h"

#include "host/platform/sdl_window.h"

tw_overlay_display tw_overlay_display_of(const tw_window *window) {
    return (tw_overlay_display){.density = SDL_GetWindowDisplayScale(tw_window_sdl(window))};
}

void tw_overlay_display_set_open(bool is_open) {
    (void)is_open;
}
