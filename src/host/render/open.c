// Chooses a desktop's back end: the one that is asked for, or the first that works.
#include "host/render/gl/desktop/contexts.h"
#include "host/render/internal.h"

#include <stdlib.h>
#include <string.h>

bool tw_gpu_is_debugged(void) {
    const char *debug = getenv("TICKWORK_GPU_DEBUG");
    return debug && strcmp(debug, "1") == 0;
}

static tw_backend *open_sdl_gpu(const tw_renderer_desc *desc, tw_failure *failure) {
    if (!desc->has_window)
        return tw_sdl_gpu_open(NULL, failure);
    tw_native_window *window = desc->window.make(desc->window.user, false, failure);
    return window ? tw_sdl_gpu_open(window, failure) : NULL;
}

static tw_backend *open_gl(const tw_renderer_desc *desc, bool is_es, tw_failure *failure) {
    return tw_gl_open(desc->has_window ? tw_gl_open_window_context(desc->window, is_es, failure)
                                       : tw_gl_open_offscreen_context(is_es, failure),
                      failure);
}

tw_backend *tw_backend_open(const tw_renderer_desc *desc, tw_failure *failure) {
    tw_graphics_api api = desc->api;
    const char *variable = "TICKWORK_RENDERER", *name = getenv(variable);
    if (api == TW_API_ANY && name && *name && !tw_graphics_api_parse(variable, name, &api, failure))
        return NULL;

    tw_failure gpu_cause, gl_cause;
    tw_backend *backend = NULL;
    if (api == TW_API_ANY || api == TW_API_GPU)
        backend = open_sdl_gpu(desc, &gpu_cause);
    if (!backend && (api == TW_API_ANY || api == TW_API_GL))
        backend = open_gl(desc, false, &gl_cause);
    if (!backend && api != TW_API_GPU)
        backend = open_gl(desc, true, api == TW_API_GLES ? &gl_cause : NULL);
    if (backend)
        return backend;

    // The causes are cut short, so that the advice fits.
    if (api == TW_API_ANY)
        tw_fail(failure, "no usable GPU was found (" TW_GPU_NAME ": %.130s; OpenGL: %.130s). %s",
                gpu_cause.text, gl_cause.text, TW_GPU_ADVICE);
    else
        tw_fail(failure, "%s was asked for, and is not usable (%.250s). %s",
                api == TW_API_GPU ? TW_GPU_NAME : "OpenGL",
                api == TW_API_GPU ? gpu_cause.text : gl_cause.text, TW_GPU_ADVICE);
    return NULL;
}
