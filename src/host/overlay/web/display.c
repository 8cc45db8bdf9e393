// The page around the overlay, which has a button to open it.
#include "host/overlay/display.h"

#include "host/overlay/web/page.h"

tw_overlay_display tw_overlay_display_of(const tw_window *window) {
    (void)window;
    return (tw_overlay_display){.density = (float)tw_js_density(), .has_button = true};
}

void tw_overlay_display_set_open(bool is_open) {
    tw_js_set_overlay_open(is_open);
}
