// Finds a context's functions in its driver, and asks the driver about extensions, resets and
// mistakes.
#include "host/render/gl/desktop/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    GL_NUM_EXTENSIONS = 0x821d,
    GL_RENDERER = 0x1f01,
    GL_EXTENSIONS = 0x1f03,
    GL_DEBUG_OUTPUT_SYNCHRONOUS = 0x8242,
    GL_DEBUG_TYPE_ERROR = 0x824c,
    GL_DEBUG_TYPE_PORTABILITY = 0x824f,
};

static bool has_extension(tw_gl_context *context, const char *name) {
    const tw_gl_driver *driver = (tw_gl_driver *)context;
    GLint count = 0;
    context->gl.GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *known = driver->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (known && strncmp(known, "GL_", 3) == 0 && strcmp(known + 3, name) == 0)
            return true;
    }
    return false;
}

// The driver tells of a reset only until it is over.
static bool is_lost(tw_gl_context *context) {
    tw_gl_driver *driver = (tw_gl_driver *)context;
    if (!driver->is_lost && driver->GetGraphicsResetStatus)
        driver->is_lost = driver->GetGraphicsResetStatus() != 0;
    return driver->is_lost;
}

typedef void(TW_GL_CALL *debug_callback)(GLenum source, GLenum type, GLuint id, GLenum severity,
                                         GLsizei length, const char *message, const void *user);

// Errors, and what is deprecated, undefined or not portable; but not notes on speed.
static void TW_GL_CALL print_complaint(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const char *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type >= GL_DEBUG_TYPE_ERROR && type <= GL_DEBUG_TYPE_PORTABILITY)
        (void)fprintf(stderr, "GL Validation Error: %s\n", message);
}

static void start_debugging(tw_gl_context *context, SDL_FunctionPointer (*find)(const char *)) {
    typedef void(TW_GL_CALL * setter)(debug_callback, const void *);
    const char *name = context->is_es ? "glDebugMessageCallbackKHR" : "glDebugMessageCallback";
    setter set_callback = has_extension(context, "KHR_debug") ? (setter)find(name) : NULL;
    if (!set_callback)
        return;
    set_callback(print_complaint, NULL);
    context->gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

static bool is_software(SDL_FunctionPointer (*find)(const char *)) {
    typedef const char *(TW_GL_CALL * getter)(GLenum);
    getter get_string = (getter)find("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER) : NULL;
    return !name || tw_gpu_name_is_software(name);
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a type.
#define LOAD(result, name, parameters)                                    \
    context->gl.name = (result(TW_GL_CALL *) parameters)find("gl" #name); \
    missing = context->gl.name ? missing : "gl" #name;
// NOLINTEND(bugprone-macro-parentheses)

bool tw_gl_load_driver(tw_gl_driver *driver, SDL_FunctionPointer (*find)(const char *name),
                       tw_failure *failure) {
    tw_gl_context *context = &driver->context;
    driver->GetStringi = (const char *(TW_GL_CALL *)(GLenum, GLuint))find("glGetStringi");
    const char *missing = driver->GetStringi ? NULL : "glGetStringi";
    TW_GL_FUNCTIONS(LOAD)
    if (missing)
        return tw_fail(failure, "its driver has no %s", missing);
    context->has_extension = has_extension;
    context->is_lost = is_lost;
    driver->is_lost = false;
    driver->is_software = is_software(find);

    // `find` may give an address even for what the driver lacks.
    driver->GetGraphicsResetStatus = NULL;
    if (has_extension(context, context->is_es ? "EXT_robustness" : "ARB_robustness"))
        driver->GetGraphicsResetStatus = (GLenum(TW_GL_CALL *)(void))find(
            context->is_es ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB");
    if (tw_gpu_is_debugged())
        start_debugging(context, find);
    return true;
}

tw_gl_current tw_gl_put_aside(void) {
    tw_gl_current current = {SDL_GL_GetCurrentWindow(), SDL_GL_GetCurrentContext()};
    if (current.context)
        SDL_GL_MakeCurrent(current.window, NULL);
    return current;
}

void tw_gl_put_back(tw_gl_current current) {
    if (current.context)
        SDL_GL_MakeCurrent(current.window, current.context);
}
