// A WebGL2 context. Emscripten's library has GL's functions, and library.js has the rest.
#include "host/render/gl/web/canvas_context.h"

#include "base/memory.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define DECLARE(result, name, parameters) result gl##name parameters;
TW_GL_FUNCTIONS(DECLARE)

// In library.js. All but the first three are about the context that was last entered.
int tw_webgl_open(bool has_window);
void tw_webgl_enter(int handle);
void tw_webgl_close(int handle);
bool tw_webgl_has_extension(const char *name);
bool tw_webgl_is_lost(void);
bool tw_webgl_restore(void);
int tw_webgl_side(bool is_height);

typedef struct canvas_context {
    tw_gl_context context;
    int handle;
} canvas_context;

static bool enter(tw_gl_context *context, tw_failure *failure) {
    (void)failure;
    tw_webgl_enter(((canvas_context *)context)->handle);
    return true;
}

static void close_context(tw_gl_context *context) {
    tw_webgl_close(((canvas_context *)context)->handle);
    tw_free(context);
}

static bool has_extension(tw_gl_context *context, const char *name) {
    (void)context;
    return tw_webgl_has_extension(name);
}

static bool is_lost(tw_gl_context *context) {
    (void)context;
    return tw_webgl_is_lost();
}

static bool restore(tw_gl_context *context) {
    (void)context;
    return tw_webgl_restore();
}

static tw_pixel_rect window_area(tw_gl_context *context) {
    (void)context;
    return (tw_pixel_rect){0, 0, tw_webgl_side(false), tw_webgl_side(true)};
}

#define LINK(result, name, parameters) .name = gl##name,

tw_gl_context *tw_gl_open_canvas_context(bool has_window, tw_failure *failure) {
    static const tw_gl_context calls = {
        .gl = {TW_GL_FUNCTIONS(LINK)},
        .is_es = true,
        .is_webgl = true,
        .enter = enter,
        .close = close_context,
        .has_extension = has_extension,
        .is_lost = is_lost,
        .restore = restore,
    };
    int handle = tw_webgl_open(has_window);
    if (!handle) {
        tw_fail(failure, "this browser has no WebGL2, or it is turned off. Turn on hardware "
                         "acceleration in its settings, or try a newer browser.");
        return NULL;
    }
    canvas_context *self = TW_NEW(canvas_context);
    *self = (canvas_context){calls, handle};
    self->context.window_area = has_window ? window_area : NULL;
    return &self->context;
}
