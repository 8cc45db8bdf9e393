#include "host/platform/x11_cover.h"
#include "base/memory.h"
#include "host/os/library.h"

// The little of Xlib that this takes is declared here, so that building needs no X11 headers.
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

struct tw_x11_cover {
    SDL_SharedObject *xlib;
    tw_x_display *display; ///< A connection of our own, which leaves SDL's choice of events alone.
    x_check_typed_event next_event;
    x_close_display close;
    bool is_covered;
};

tw_x11_cover *tw_x11_cover_create(SDL_Window *window, const tw_x11_loss *loss) {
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
    tw_x11_cover *cover = TW_NEW(tw_x11_cover);
    cover->xlib = xlib;
    cover->next_event = TW_LOAD_FUNCTION(xlib, "XCheckTypedEvent", x_check_typed_event);
    cover->close = TW_LOAD_FUNCTION(xlib, "XCloseDisplay", x_close_display);
    if (name_of && open && select && sync && cover->next_event && cover->close)
        cover->display = open(name_of(shared));
    if (!cover->display) {
        tw_x11_cover_destroy(cover);
        return NULL;
    }
    tw_x11_outlive(loss, cover->display);
    sync(shared, false); // The server must have made the window before we name it.
    select(cover->display, (unsigned long)id, VISIBILITY_CHANGE_MASK);
    sync(cover->display, false);
    return cover;
}

void tw_x11_cover_destroy(tw_x11_cover *cover) {
    if (!cover)
        return;
    if (cover->display)
        cover->close(cover->display);
    SDL_UnloadObject(cover->xlib);
    tw_free(cover);
}

bool tw_x11_is_covered(tw_x11_cover *cover) {
    if (!cover)
        return false;
    x_event event;
    while (cover->next_event(cover->display, VISIBILITY_NOTIFY, &event))
        cover->is_covered = event.visibility.state == FULLY_OBSCURED;
    return cover->is_covered;
}
