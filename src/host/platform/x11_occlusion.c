// Asks the X server whether other windows cover ours, so that a covered game counts as hidden.
#include "host/platform/x11.h"

#include "base/memory.h"
#include "host/os/library.h"

enum {
    VISIBILITY_CHANGE_MASK = 1 << 16,
    VISIBILITY_NOTIFY = 15,
    FULLY_OBSCURED = 2,
};

typedef union x_event {
    struct {
        int type;
        unsigned long serial;
        int send_event;
        tw_x_display *display;
        unsigned long window;
        int state;
    } visibility;
    long padding[24];
} x_event;

typedef char *(*x_display_string)(tw_x_display *display);
typedef tw_x_display *(*x_open_display)(const char *name);
typedef int (*x_select_input)(tw_x_display *display, unsigned long window, long mask);
typedef int (*x_sync)(tw_x_display *display, int discard);
typedef int (*x_check_typed_event)(tw_x_display *display, int type, x_event *event);
typedef int (*x_close_display)(tw_x_display *display);

struct tw_x11_occlusion {
    SDL_SharedObject *xlib;
    tw_x_display *display; ///< A connection of our own, which leaves SDL's choice of events alone.
    x_check_typed_event next_event;
    x_close_display close;
    bool is_occluded;
};

tw_x11_occlusion *tw_x11_occlusion_create(SDL_Window *window, const tw_x11_guard *guard) {
    SDL_PropertiesID properties = SDL_GetWindowProperties(window);
    tw_x_display *shared =
        SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    Sint64 id = SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    SDL_SharedObject *xlib = shared ? SDL_LoadObject("libX11.so.6") : NULL;
    if (!xlib)
        return NULL;

    x_display_string name_of = TW_LOAD_FUNCTION(xlib, "XDisplayString", x_display_string);
    x_open_display open = TW_LOAD_FUNCTION(xlib, "XOpenDisplay", x_open_display);
    x_select_input select = TW_LOAD_FUNCTION(xlib, "XSelectInput", x_select_input);
    x_sync sync = TW_LOAD_FUNCTION(xlib, "XSync", x_sync);
    tw_x11_occlusion *occlusion = TW_NEW(tw_x11_occlusion);
    occlusion->xlib = xlib;
    occlusion->next_event = TW_LOAD_FUNCTION(xlib, "XCheckTypedEvent", x_check_typed_event);
    occlusion->close = TW_LOAD_FUNCTION(xlib, "XCloseDisplay", x_close_display);
    if (name_of && open && select && sync && occlusion->next_event && occlusion->close)
        occlusion->display = open(name_of(shared));
    if (!occlusion->display) {
        tw_x11_occlusion_destroy(occlusion);
        return NULL;
    }
    tw_x11_guard_add(guard, occlusion->display);
    sync(shared, false); // The server must have made the window before we name it.
    select(occlusion->display, (unsigned long)id, VISIBILITY_CHANGE_MASK);
    sync(occlusion->display, false);
    return occlusion;
}

void tw_x11_occlusion_destroy(tw_x11_occlusion *occlusion) {
    if (!occlusion)
        return;
    if (occlusion->display)
        occlusion->close(occlusion->display);
    SDL_UnloadObject(occlusion->xlib);
    tw_free(occlusion);
}

bool tw_x11_is_occluded(tw_x11_occlusion *occlusion) {
    if (!occlusion)
        return false;
    x_event event;
    while (occlusion->next_event(occlusion->display, VISIBILITY_NOTIFY, &event))
        occlusion->is_occluded = event.visibility.state == FULLY_OBSCURED;
    return occlusion->is_occluded;
}
