// Chooses a desktop's back end: the one that is asked for, or the first that works, and on a
// graphics card if any does.
#include "host/render/gl/desktop/contexts.h"
#include "host/render/internal.h"

#include <stdlib.h>
#include <string.h>

bool tw_gpu_is_debugged(void) {
    const char *debug = getenv("TICKWORK_GPU_DEBUG");
    return debug && strcmp(debug, "1") == 0;
}

bool tw_gpu_name_is_software(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software R",
                                        "Microsoft Basic Render"};
    for (int i = 0; i < TW_COUNT(marks); i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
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

/// Desktops come with a Vulkan driver that needs no card, which would hide a card that has only GL.
static tw_backend *open_sdl_gpu_or_faster_gl(const tw_renderer_desc *desc, tw_failure *failure) {
    tw_backend *backend = open_sdl_gpu(desc, failure);
    if (!backend || !backend->is_software)
        return backend;
    bool is_es = !tw_gl_has_card(false);
    if (is_es && !tw_gl_has_card(true))
        return backend;
    backend->destroy(backend); // Before its window is replaced.
    backend = open_gl(desc, is_es, NULL);
    return backend ? backend : open_sdl_gpu(desc, failure);
}

tw_backend *tw_backend_open(const tw_renderer_desc *desc, tw_failure *failure) {
    tw_graphics_api api = desc->api;
    const char *variable = "TICKWORK_RENDERER", *name = getenv(variable);
    if (api == TW_API_ANY && name && *name && !tw_graphics_api_parse(variable, name, &api, failure))
        return NULL;

    tw_failure gpu_cause, gl_cause;
    tw_backend *backend = NULL;
    if (api == TW_API_ANY)
        backend = open_sdl_gpu_or_faster_gl(desc, &gpu_cause);
    else if (api == TW_API_GPU)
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
