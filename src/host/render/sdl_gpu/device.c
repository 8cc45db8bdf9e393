#include "host/render/internal.h"

#if defined(__APPLE__)
#define ADVICE "Tickwork needs a Mac that supports Metal."
#elif defined(_WIN32)
#define ADVICE "Install your graphics card's current driver, which brings Vulkan."
#else
#define ADVICE                                                                                     \
    "Install a Vulkan driver: mesa-vulkan-drivers on Debian, Ubuntu and Fedora, or vulkan-intel, " \
    "vulkan-radeon or vulkan-swrast on Arch. Mesa's works even with no graphics card."
#endif

bool tw_gpu_fail(tw_failure *failure, const char *what) {
    return tw_fail(failure, "the GPU could not %s: %s", what, SDL_GetError());
}

// SDL opens a GPU only through its video system, even with no window.
static bool start_video(void) {
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return SDL_InitSubSystem(SDL_INIT_VIDEO);
#if !defined(__APPLE__) && !defined(_WIN32)
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    // Nobody reads SDL's events here, so its handlers would swallow Ctrl+C.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started;
}

static SDL_GPUDevice *open_device(void) {
    const char *debug = SDL_getenv("TICKWORK_GPU_DEBUG");
    bool validates = debug && SDL_strcmp(debug, "1") == 0;
    if (validates)
        SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU, SDL_LOG_PRIORITY_WARN);

    // The offscreen driver remarks on an extension that only its own windows would need.
    SDL_LogPriority usual = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
    SDL_GPUDevice *device =
        SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_MSL, validates, NULL);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, usual);
    return device;
}

static SDL_GPUSampler *make_sampler(SDL_GPUDevice *device, SDL_GPUFilter filter,
                                    SDL_GPUSamplerAddressMode mode) {
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = filter, .mag_filter = filter, .address_mode_u = mode, .address_mode_v = mode};
    return SDL_CreateGPUSampler(device, &info);
}

static bool set_up(tw_renderer *renderer, SDL_Window *window, tw_failure *failure) {
    SDL_GPUDevice *device = renderer->device = open_device();
    if (!device)
        return tw_fail(failure, "no usable GPU was found (%s). " ADVICE, SDL_GetError());
    if (window && !SDL_ClaimWindowForGPUDevice(device, window))
        return tw_fail(failure, "the GPU cannot draw into the window (%s). " ADVICE,
                       SDL_GetError());
    renderer->window = window;

    renderer->nearest =
        make_sampler(device, SDL_GPU_FILTER_NEAREST, SDL_GPU_SAMPLERADDRESSMODE_REPEAT);
    renderer->clamped =
        make_sampler(device, SDL_GPU_FILTER_LINEAR, SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE);
    return (renderer->nearest && renderer->clamped) || tw_gpu_fail(failure, "make a sampler");
}

tw_renderer *tw_renderer_create_for(SDL_Window *window, tw_failure *failure) {
    if (!start_video()) {
        tw_fail(failure, "SDL's video system did not start: %s", SDL_GetError());
        return NULL;
    }
    tw_renderer *renderer = TW_NEW(tw_renderer);
    if (set_up(renderer, window, failure))
        return renderer;
    tw_renderer_destroy(renderer);
    return NULL;
}

tw_renderer *tw_renderer_create(tw_failure *failure) {
    return tw_renderer_create_for(NULL, failure);
}

static void release_resources(tw_renderer *renderer) {
    SDL_GPUDevice *device = renderer->device;
    tw_gpu_drop_all_images(renderer);
    tw_surface_free(renderer, &renderer->scene);
    tw_surface_free(renderer, &renderer->shaded_scene);
    tw_surface_free(renderer, &renderer->old_side);
    tw_surface_free(renderer, &renderer->new_side);
    tw_surface_free(renderer, &renderer->picture);
    for (int i = 0; i < TW_BLOOM_LEVELS; i++)
        tw_surface_free(renderer, &renderer->bloom[i]);
    for (uint32_t i = 0; i < renderer->pipelines.count; i++)
        SDL_ReleaseGPUGraphicsPipeline(device, renderer->pipelines.items[i].pipeline);
    SDL_ReleaseGPUBuffer(device, renderer->quads);
    SDL_ReleaseGPUTransferBuffer(device, renderer->quad_upload);
    SDL_ReleaseGPUTransferBuffer(device, renderer->download);
}

static void close_device(tw_renderer *renderer) {
    SDL_GPUDevice *device = renderer->device;
    SDL_WaitForGPUIdle(device);
    if (renderer->overlay)
        release_resources(renderer->overlay);
    release_resources(renderer);
    SDL_ReleaseGPUSampler(device, renderer->nearest);
    SDL_ReleaseGPUSampler(device, renderer->clamped);
    if (renderer->window)
        SDL_ReleaseWindowFromGPUDevice(device, renderer->window);
    SDL_DestroyGPUDevice(device);
}

static void free_memory(tw_renderer *renderer) {
    tw_free(renderer->pipelines.items);
    tw_free(renderer->images.items);
    tw_free(renderer->uploads.waiting.items);
    tw_free((void *)renderer->uploads.buffers.items);
    tw_free(renderer->textures.items);
    tw_free(renderer->frame.spans.items);
    tw_free(renderer->frame.batches.items);
    tw_free(renderer->frame.prepasses.items);
    tw_free(renderer->frame.worlds.items);
    tw_free(renderer);
}

void tw_renderer_destroy(tw_renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->device)
        close_device(renderer);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (renderer->overlay)
        free_memory(renderer->overlay);
    free_memory(renderer);
}

tw_draw_counts tw_renderer_counts(const tw_renderer *renderer) {
    const tw_draw_list *list = &renderer->frame.list;
    return (tw_draw_counts){(int)list->batch_count, (int)list->quad_count,
                            renderer->frame.uploaded_pixels};
}
