// The half of a frame that waits on the window.
#include "host/render/internal.h"

void tw_renderer_set_vsync(tw_renderer *renderer, bool on) {
    if (!renderer->window)
        return;
    static const SDL_GPUPresentMode by_preference[] = {
        SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_VSYNC};
    for (int i = on ? TW_COUNT(by_preference) - 1 : 0; i < TW_COUNT(by_preference); i++)
        if (SDL_WindowSupportsGPUPresentMode(renderer->device, renderer->window,
                                             by_preference[i]) &&
            SDL_SetGPUSwapchainParameters(renderer->device, renderer->window,
                                          SDL_GPU_SWAPCHAINCOMPOSITION_SDR, by_preference[i]))
            return;
}

/// The window may have shrunk since the frame was prepared.
static SDL_GPUBlitRegion place_in(const tw_renderer *renderer, const tw_surface *window) {
    tw_rect place = renderer->frame.place;
    if (!renderer->frame.has_overlay || place.x + place.width > (float)window->width ||
        place.y + place.height > (float)window->height)
        place = tw_xywh(0, 0, (float)window->width, (float)window->height);
    return (SDL_GPUBlitRegion){window->texture, .x = (Uint32)place.x, .y = (Uint32)place.y,
                               .w = (Uint32)place.width, .h = (Uint32)place.height};
}

static bool draw_to_window(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                           const tw_surface *window) {
    const tw_draw_list *list = &renderer->frame.list;
    bool has_overlay = renderer->frame.has_overlay;
    if (!has_overlay && window->width == list->width && window->height == list->height)
        return tw_gpu_draw_frame(renderer, commands, window);

    tw_surface *picture = &renderer->picture;
    if (!tw_surface_fit(renderer, picture, list->width, list->height, TW_PICTURE_FORMAT) ||
        !tw_gpu_draw_frame(renderer, commands, picture))
        return false;
    SDL_GPUBlitInfo blit = {
        .source = {picture->texture, .w = (Uint32)picture->width, .h = (Uint32)picture->height},
        .destination = place_in(renderer, window),
        .load_op = has_overlay ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_DONT_CARE,
        .clear_color = {.a = 1},
        .filter = SDL_GPU_FILTER_LINEAR,
    };
    SDL_BlitGPUTexture(commands, &blit);
    return !has_overlay || tw_gpu_draw_over(renderer->overlay, commands, window);
}

static tw_presented fail(tw_failure *failure, const char *what) {
    tw_gpu_fail(failure, what);
    return TW_PRESENT_FAILED;
}

tw_presented tw_renderer_present(tw_renderer *renderer, tw_failure *failure) {
    if (!renderer->window || !renderer->frame.is_ready) {
        tw_fail(failure, "presenting needs a window and a prepared frame");
        return TW_PRESENT_FAILED;
    }
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(renderer->device);
    if (!commands)
        return fail(failure, "start a frame");

    SDL_GPUTexture *texture = NULL;
    Uint32 width = 0;
    Uint32 height = 0;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, renderer->window, &texture, &width,
                                               &height)) {
        tw_presented result = fail(failure, "get the window's texture");
        SDL_CancelGPUCommandBuffer(commands);
        return result;
    }
    tw_surface window = {texture, (int)width, (int)height,
                         SDL_GetGPUSwapchainTextureFormat(renderer->device, renderer->window)};
    tw_presented result = texture ? TW_PRESENTED : TW_PRESENT_SKIPPED;
    // Even with nothing to draw into, or they would pile up behind a hidden window.
    tw_gpu_send_uploads(renderer, commands);
    if (texture && !draw_to_window(renderer, commands, &window))
        result = fail(failure, "draw the frame");
    return SDL_SubmitGPUCommandBuffer(commands) ? result : fail(failure, "show the frame");
}
