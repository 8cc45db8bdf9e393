// A browser has one back end, which is GL's.
#include "host/render/gl/web/canvas_context.h"
#include "host/render/internal.h"

tw_backend *tw_backend_open(const tw_renderer_desc *desc, tw_failure *failure) {
    if (desc->api == TW_API_GPU) {
        tw_fail(failure, "a browser draws only with WebGL2, which is --renderer gl");
        return NULL;
    }
    return tw_gl_open(tw_gl_open_canvas_context(desc->has_window, failure), failure);
}
