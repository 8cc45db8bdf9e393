// What the GL back end needs of a platform: a context, and the window that it may draw into.
// desktop/ makes one with SDL or EGL, and web/ with a canvas.
#pragma once

#include "host/render/backend.h"
#include "host/render/gl/api.h"

/// The first member of a platform's own state. Nothing but its back end draws with the context.
typedef struct tw_gl_context tw_gl_context;
struct tw_gl_context {
    tw_gl_functions gl;
    bool is_es; ///< OpenGL ES 3.0 or WebGL2, and not OpenGL 3.3.
    bool is_webgl;

    /// Makes it this thread's current context. One with no window may go from thread to thread.
    bool (*enter)(tw_gl_context *self, tw_failure *failure);
    /// Follows each `enter` that succeeds. It may be NULL.
    void (*leave)(tw_gl_context *self);
    /// Frees all that was made in it, too. It must not be entered.
    void (*close)(tw_gl_context *self);

    // Only while it is entered.

    /// `name` has no "GL_". An extension that must be turned on is on from then.
    bool (*has_extension)(tw_gl_context *self, const char *name);
    /// Whether all that was made in it has gone, as after a GPU's reset. That stays so until it is
    /// restored, and GL's calls do nothing meanwhile. It does not wait for the GPU.
    bool (*is_lost)(tw_gl_context *self);
    /// Puts an empty context in the place of a lost one. False if there is none to be had yet.
    bool (*restore)(tw_gl_context *self);

    // Only with a window, and NULL otherwise.

    /// Where its pixels are, which is nowhere while it is minimised.
    tw_pixel_rect (*window_area)(tw_gl_context *self);
    /// Shows what was drawn. It may block for as long as the window is hidden. In a browser, which
    /// does that by itself, these two are NULL.
    bool (*swap)(tw_gl_context *self, tw_failure *failure);
    void (*set_vsync)(tw_gl_context *self, bool on);
};

/// A back end that draws with `context`, and closes it in the end or if it fails. A NULL `context`
/// gives NULL, and leaves `failure` as it is.
tw_backend *tw_gl_open(tw_gl_context *context, tw_failure *failure);
