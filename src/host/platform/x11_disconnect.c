// Keeps the process alive when the X server goes. Xlib would call `exit`, which would skip the
// game's closing save.
#include "host/platform/x11.h"

#include "base/memory.h"
#include "host/os/library.h"
#include <stdatomic.h>

typedef int (*x_io_error_handler)(tw_x_display *display);
typedef x_io_error_handler (*x_set_io_error_handler)(x_io_error_handler handler);
typedef void (*x_set_io_error_exit_handler)(tw_x_display *display,
                                            void (*handler)(tw_x_display *, void *), void *user);
typedef int (*x_sync)(tw_x_display *display, int discard);

struct tw_x11_guard {
    SDL_SharedObject *xlib;
    tw_x_display *display; ///< SDL's.
    x_set_io_error_handler set_handler;
    x_set_io_error_exit_handler set_exit_handler;
    x_sync sync;
    x_io_error_handler previous;
};

// Xlib has one handler for the whole process, and passes it no pointer of ours.
static atomic_bool is_lost;

static int note_loss(tw_x_display *display) {
    (void)display;
    atomic_store(&is_lost, true);
    return 0;
}

static void do_not_exit(tw_x_display *display, void *user) {
    (void)display, (void)user;
}

tw_x11_guard *tw_x11_guard_create(SDL_Window *window) {
    tw_x_display *display = SDL_GetPointerProperty(SDL_GetWindowProperties(window),
                                                   SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    SDL_SharedObject *xlib = display ? SDL_LoadObject("libX11.so.6") : NULL;
    tw_x11_guard found = {
        .xlib = xlib,
        .display = display,
        .set_handler = TW_LOAD_FUNCTION(xlib, "XSetIOErrorHandler", x_set_io_error_handler),
        .set_exit_handler =
            TW_LOAD_FUNCTION(xlib, "XSetIOErrorExitHandler", x_set_io_error_exit_handler),
        .sync = TW_LOAD_FUNCTION(xlib, "XSync", x_sync)};
    if (!found.set_handler || !found.set_exit_handler || !found.sync) {
        SDL_UnloadObject(xlib);
        return NULL;
    }
    tw_x11_guard *guard = TW_NEW(tw_x11_guard);
    *guard = found;
    atomic_store(&is_lost, false);
    guard->previous = guard->set_handler(note_loss);
    tw_x11_guard_add(guard, display);
    return guard;
}

void tw_x11_guard_destroy(tw_x11_guard *guard) {
    if (!guard)
        return;
    guard->set_handler(guard->previous);
    SDL_UnloadObject(guard->xlib);
    tw_free(guard);
}

void tw_x11_guard_add(const tw_x11_guard *guard, tw_x_display *display) {
    if (guard)
        guard->set_exit_handler(display, do_not_exit, NULL);
}

bool tw_x11_is_lost(const tw_x11_guard *guard) {
    return guard && atomic_load(&is_lost);
}

bool tw_x11_is_lost_now(const tw_x11_guard *guard) {
    if (guard && !atomic_load(&is_lost))
        guard->sync(guard->display, false);
    return tw_x11_is_lost(guard);
}
