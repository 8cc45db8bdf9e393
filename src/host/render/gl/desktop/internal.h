// What a desktop's two kinds of context share: the one that SDL makes, and the one that EGL does.
#pragma once

#include "base/memory.h"
#include "host/render/gl/desktop/contexts.h"

#include <SDL3/SDL.h>

/// The first member of either.
typedef struct tw_gl_driver {
    tw_gl_context context;
    const char *(TW_GL_CALL *GetStringi)(GLenum, GLuint);
    GLenum(TW_GL_CALL *GetGraphicsResetStatus)(void); ///< NULL if it does not tell of resets.
    bool is_lost;
    bool is_software; ///< It draws on the CPU.
} tw_gl_driver;

/// Looks up the current context's functions with `find`, and fills in `has_extension` and
/// `is_lost`. Under TICKWORK_GPU_DEBUG, the driver's complaints are printed from then on.
bool tw_gl_load_driver(tw_gl_driver *driver, SDL_FunctionPointer (*find)(const char *name),
                       tw_failure *failure);

/// The context that SDL has current on a thread. A thread has one at a time, whoever made it, so a
/// context with no window puts this aside while it is entered.
typedef struct tw_gl_current {
    SDL_Window *window;
    SDL_GLContext context;
} tw_gl_current;

tw_gl_current tw_gl_put_aside(void);
void tw_gl_put_back(tw_gl_current current);

/// With `needs_card` it passes over Mesa's device that has none, whose driver is slow to load.
tw_gl_context *tw_gl_open_egl_context(bool is_es, bool needs_card, tw_failure *failure);
