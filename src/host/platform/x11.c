// Watches a window's X server through Xlib. That is loaded at run time, and the little of it that
// is used is declared by hand, so building needs no X11 headers.
#include "host/platform/x11.h"

#include "base/memory.h"
#include <SDL3/SDL_loadso.h>
#include <stdatomic.h>

enum {
    VISIBILITY_CHANGE_MASK = 1 << 16,
    VISIBILITY_NOTIFY = 15,
    FULLY_OBSCURED = 2,
};

typedef struct x_display x_display;

typedef union x_event {
    struct {
        int type;
        unsigned long serial;
        int send_event;
        x_display *display;
        unsigned long window;
        int state;
    } visibility;
    long padding[24];
} x_event;

typedef int (*x_error_handler)(x_display *display);

struct tw_x11 {
    SDL_SharedObject *xlib;
    char *(*XDisplayString)(x_display *display);
    x_display *(*XOpenDisplay)(const char *name);
    int (*XCloseDisplay)(x_display *display);
    int (*XSync)(x_display *display, int discard);
    int (*XSelectInput)(x_display *display, unsigned long window, long mask);
    int (*XCheckTypedEvent)(x_display *display, int type, x_event *event);
    x_error_handler (*XSetIOErrorHandler)(x_error_handler handler);
    /// NULL before libX11 1.7. The others are as old as X11.
    void (*XSetIOErrorExitHandler)(x_display *display, void (*)(x_display *, void *), void *user);

    x_display *shared; ///< SDL's connection.
    x_display *own;    ///< Ours, which leaves SDL's choice of events alone; or NULL.
    x_error_handler previous;
    bool is_occluded;
};

#define LOAD(x11, name) (x11)->name = (__typeof__((x11)->name))SDL_LoadFunction((x11)->xlib, #name)

// Xlib has one handler for the whole process, and passes it no pointer of ours.
static atomic_bool is_lost;

static int note_loss(x_display *display) {
    (void)display;
    atomic_store(&is_lost, true);
    return 0;
}

/// Xlib would call `exit`, which would skip the game's closing save.
static void do_not_exit(x_display *display, void *user) {
    (void)display, (void)user;
}

tw_x11 *tw_x11_create(SDL_Window *window) {
    SDL_PropertiesID facts = SDL_GetWindowProperties(window);
    x_display *shared = SDL_GetPointerProperty(facts, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    SDL_SharedObject *xlib = shared ? SDL_LoadObject("libX11.so.6") : NULL;
    if (!xlib)
        return NULL;
    tw_x11 *x11 = TW_NEW(tw_x11);
    *x11 = (tw_x11){.xlib = xlib, .shared = shared};
    LOAD(x11, XDisplayString);
    LOAD(x11, XOpenDisplay);
    LOAD(x11, XCloseDisplay);
    LOAD(x11, XSync);
    LOAD(x11, XSelectInput);
    LOAD(x11, XCheckTypedEvent);
    LOAD(x11, XSetIOErrorHandler);
    LOAD(x11, XSetIOErrorExitHandler);

    atomic_store(&is_lost, false);
    if (x11->XSetIOErrorExitHandler) {
        x11->previous = x11->XSetIOErrorHandler(note_loss);
        x11->XSetIOErrorExitHandler(shared, do_not_exit, NULL);
    }

    x11->own = x11->XOpenDisplay(x11->XDisplayString(shared));
    if (!x11->own)
        return x11;
    if (x11->XSetIOErrorExitHandler)
        x11->XSetIOErrorExitHandler(x11->own, do_not_exit, NULL);
    x11->XSync(shared, false); // The server must have made the window before we name it.
    Sint64 id = SDL_GetNumberProperty(facts, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    x11->XSelectInput(x11->own, (unsigned long)id, VISIBILITY_CHANGE_MASK);
    x11->XSync(x11->own, false);
    return x11;
}

void tw_x11_destroy(tw_x11 *x11) {
    if (!x11)
        return;
    if (x11->own)
        x11->XCloseDisplay(x11->own);
    if (x11->XSetIOErrorExitHandler)
        x11->XSetIOErrorHandler(x11->previous);
    SDL_UnloadObject(x11->xlib);
    tw_free(x11);
}

bool tw_x11_is_lost(const tw_x11 *x11) {
    return x11 && atomic_load(&is_lost);
}

bool tw_x11_is_lost_now(const tw_x11 *x11) {
    if (x11 && x11->XSetIOErrorExitHandler && !atomic_load(&is_lost))
        x11->XSync(x11->shared, false);
    return tw_x11_is_lost(x11);
}

bool tw_x11_is_occluded(tw_x11 *x11) {
    x_event event;
    while (x11 && x11->own && x11->XCheckTypedEvent(x11->own, VISIBILITY_NOTIFY, &event))
        x11->is_occluded = event.visibility.state == FULLY_OBSCURED;
    return x11 && x11->is_occluded;
}
