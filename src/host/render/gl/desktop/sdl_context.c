// A context that SDL makes for a window. That is the game's; or, on a system that always has a
// display, a hidden one for a renderer that draws only pictures.
#include "host/render/gl/desktop/internal.h"

typedef struct sdl_context {
    tw_gl_driver driver;
    SDL_Window *window;
    SDL_GLContext handle; ///< NULL from when one is lost until another can be had.
    bool is_offscreen;    ///< Then the window is its own.
    tw_gl_current aside;
} sdl_context;

// SDL reads these as it makes a window, and again as it makes a context.
static void describe_context(bool is_es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, tw_gpu_is_debugged() ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static SDL_FunctionPointer find_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

// Leaves it current.
static bool create(sdl_context *self, tw_failure *failure) {
    describe_context(self->driver.context.is_es);
    // A driver that cannot tell of resets refuses a context that asks it to.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    self->handle = SDL_GL_CreateContext(self->window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    if (!self->handle)
        self->handle = SDL_GL_CreateContext(self->window);
    return self->handle ? tw_gl_load_driver(&self->driver, find_function, failure)
                        : tw_fail(failure, "%s", SDL_GetError());
}

static bool restore(tw_gl_context *context) {
    sdl_context *self = (sdl_context *)context;
    if (self->handle)
        SDL_GL_DestroyContext(self->handle);
    return create(self, NULL);
}

static void leave(tw_gl_context *context) {
    const sdl_context *self = (sdl_context *)context;
    SDL_GL_MakeCurrent(self->window, NULL);
    tw_gl_put_back(self->aside);
}

// A window's stays current from frame to frame, when this costs nothing.
static bool enter(tw_gl_context *context, tw_failure *failure) {
    sdl_context *self = (sdl_context *)context;
    if (self->is_offscreen)
        self->aside = tw_gl_put_aside();
    if (SDL_GL_MakeCurrent(self->window, self->handle))
        return true;
    tw_fail(failure, "%s", SDL_GetError());
    tw_gl_put_back(self->aside);
    return false;
}

static void close_context(tw_gl_context *context) {
    sdl_context *self = (sdl_context *)context;
    if (self->handle)
        SDL_GL_DestroyContext(self->handle);
    if (self->is_offscreen) {
        if (self->window)
            SDL_DestroyWindow(self->window);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    tw_free(self);
}

static tw_pixel_rect window_area(tw_gl_context *context) {
    SDL_Window *window = ((sdl_context *)context)->window;
    tw_pixel_rect area = {0};
    if (!(SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED))
        SDL_GetWindowSizeInPixels(window, &area.width, &area.height);
    return area;
}

static bool swap(tw_gl_context *context, tw_failure *failure) {
    return SDL_GL_SwapWindow(((sdl_context *)context)->window) ||
           tw_fail(failure, "%s", SDL_GetError());
}

static void set_vsync(tw_gl_context *context, bool on) {
    (void)context;
    SDL_GL_SetSwapInterval(on);
}

static sdl_context *allocate(bool is_es) {
    sdl_context *self = TW_NEW(sdl_context);
    self->driver.context =
        (tw_gl_context){.is_es = is_es, .enter = enter, .close = close_context, .restore = restore};
    return self;
}

tw_gl_context *tw_gl_open_window_context(tw_window_maker maker, bool is_es, tw_failure *failure) {
    describe_context(is_es);
    sdl_context *self = allocate(is_es);
    tw_gl_context *context = &self->driver.context;
    context->window_area = window_area;
    context->swap = swap;
    context->set_vsync = set_vsync;
    self->window = maker.make(maker.user, true, failure);
    if (self->window && create(self, failure))
        return context;
    close_context(context);
    return NULL;
}

tw_gl_context *tw_gl_open_offscreen_context(bool is_es, tw_failure *failure) {
    if (TW_DISPLAY_IS_OPTIONAL)
        return tw_gl_open_egl_context(is_es, false, failure);
    // Nobody reads SDL's events here, so its handlers would swallow Ctrl+C.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        tw_fail(failure, "SDL's video system did not start: %s", SDL_GetError());
        return NULL;
    }
    describe_context(is_es);
    sdl_context *self = allocate(is_es);
    tw_gl_context *context = &self->driver.context;
    context->leave = leave;
    self->is_offscreen = true;
    self->aside = tw_gl_put_aside();
    self->window = SDL_CreateWindow("", 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    bool is_open = self->window ? create(self, failure) : tw_fail(failure, "%s", SDL_GetError());
    leave(context);
    if (is_open)
        return context;
    close_context(context);
    return NULL;
}

bool tw_gl_has_card(bool is_es) {
    tw_gl_context *context = TW_DISPLAY_IS_OPTIONAL ? tw_gl_open_egl_context(is_es, true, NULL)
                                                    : tw_gl_open_offscreen_context(is_es, NULL);
    if (!context)
        return false;
    bool has_card = !((tw_gl_driver *)context)->is_software;
    context->close(context);
    return has_card;
}
