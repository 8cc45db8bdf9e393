// The half of a frame that waits on the window: it draws what was prepared, and shows it.
#include "host/render/internal.h"

void tw_renderer_set_vsync(tw_renderer *renderer, bool on) {
    if (renderer->backend->has_window)
        renderer->backend->set_vsync(renderer->backend, on);
}

static bool draw_to_window(tw_renderer *renderer, tw_gpu_texture window) {
    const tw_prepared_frame *frame = &renderer->frame;
    if (!frame->has_overlay && window.width == frame->width && window.height == frame->height)
        return tw_gpu_draw_frame(renderer, window);
    if (!tw_gpu_draw_picture(renderer))
        return false;
    tw_gpu_pass pass = {window, tw_gpu_all_of(window), .clear = {.a = 1},
                        .load = frame->has_overlay ? TW_GPU_CLEAR : TW_GPU_DISCARD};
    // The window may have shrunk since the frame was prepared.
    tw_rect place = frame->place;
    if (frame->has_overlay && place.x + place.width <= (float)window.width &&
        place.y + place.height <= (float)window.height)
        pass.viewport =
            (tw_pixel_rect){(int)place.x, (int)place.y, (int)place.width, (int)place.height};
    tw_gpu_begin_pass(renderer, pass);
    return tw_gpu_filter(renderer, &tw_stretch_frag, TW_GPU_REPLACE, renderer->picture,
                         (tw_gpu_texture){0}, (tw_gpu_uniforms){0}) &&
           (!frame->has_overlay || tw_gpu_draw_ui(renderer->overlay, window));
}

static tw_presented fail(const tw_renderer *renderer, tw_failure *failure, const char *what) {
    tw_gpu_fail(renderer, failure, what);
    return TW_PRESENT_FAILED;
}

tw_presented tw_renderer_present(tw_renderer *renderer, tw_failure *failure) {
    tw_backend *backend = renderer->backend;
    if (!backend->has_window || !renderer->frame.is_ready) {
        tw_fail(failure, "presenting needs a window and a prepared frame");
        return TW_PRESENT_FAILED;
    }
    tw_gpu_texture window;
    if (renderer->renewals != backend->renewals)
        return TW_PRESENT_DROPPED;
    if (!backend->begin_frame(backend, &window))
        return backend->is_lost ? TW_PRESENT_DROPPED
                                : fail(renderer, failure, "get the window's texture");
    tw_presented result = window.object ? TW_PRESENTED : TW_PRESENT_SKIPPED;
    if (window.object && !draw_to_window(renderer, window))
        result = fail(renderer, failure, "draw the frame");
    // Even an empty frame is submitted, or uploads would pile up behind a hidden window.
    return backend->end_frame(backend, false) ? result : fail(renderer, failure, "show the frame");
}
