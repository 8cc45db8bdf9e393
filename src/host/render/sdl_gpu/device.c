// Opens and closes SDL's GPU device and a window's swap chain, and fills the back end's table.
#include "host/render/sdl_gpu/internal.h"

#include <assert.h>
#include <string.h>

// SDL opens a GPU only through its video system, even with no window.
static bool start_video(void) {
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (TW_DISPLAY_IS_OPTIONAL)
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    // Nobody reads SDL's events here, so its handlers would swallow Ctrl+C.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started;
}

/// SDL 3.2 names the device that it chose only in its log. To ask Vulkan would take a second
/// instance, and would not tell which cards SDL has turned down.
typedef struct log_reader {
    SDL_LogOutputFunction output; ///< With the next two, how the log was set before.
    void *user;
    SDL_LogPriority least_priority;
    bool is_software;
} log_reader;

static void SDLCALL read_log(void *user, int category, SDL_LogPriority priority, const char *text) {
    log_reader *reader = user;
    bool is_of_gpu = category == SDL_LOG_CATEGORY_GPU;
    if (is_of_gpu && strstr(text, "Vulkan Device: "))
        reader->is_software = tw_gpu_name_is_software(text);
    if (reader->output && (!is_of_gpu || priority >= reader->least_priority))
        reader->output(reader->user, category, priority, text);
}

static SDL_GPUDevice *open_device(bool *is_software) {
    bool validates = tw_gpu_is_debugged();
    if (validates)
        SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU, SDL_LOG_PRIORITY_WARN);
    log_reader reader = {.least_priority = SDL_GetLogPriority(SDL_LOG_CATEGORY_GPU)};
    SDL_GetLogOutputFunction(&reader.output, &reader.user);
    SDL_SetLogOutputFunction(read_log, &reader);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU, SDL_LOG_PRIORITY_TRACE);

    // The offscreen driver remarks on an extension that only its own windows would need.
    SDL_LogPriority usual = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
    // A program has its shaders in only one of the two forms.
    SDL_GPUDevice *device = SDL_CreateGPUDevice(tw_cover_vert.spirv ? SDL_GPU_SHADERFORMAT_SPIRV
                                                                    : SDL_GPU_SHADERFORMAT_MSL,
                                                validates, NULL);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, usual);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU, reader.least_priority);
    SDL_SetLogOutputFunction(reader.output, reader.user);
    *is_software = reader.is_software;
    return device;
}

static SDL_GPUSampler *make_sampler(SDL_GPUDevice *device, SDL_GPUFilter filter,
                                    SDL_GPUSamplerAddressMode mode) {
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = filter, .mag_filter = filter, .address_mode_u = mode, .address_mode_v = mode};
    return SDL_CreateGPUSampler(device, &info);
}

static bool set_up(tw_sdl_gpu *gpu, SDL_Window *window, tw_failure *failure) {
    SDL_GPUDevice *device = gpu->device = open_device(&gpu->backend.is_software);
    if (!device)
        return tw_fail(failure, "%s", SDL_GetError());
    if (window && !SDL_ClaimWindowForGPUDevice(device, window))
        return tw_fail(failure, "it cannot draw into the window: %s", SDL_GetError());
    gpu->window = window;
    gpu->nearest = make_sampler(device, SDL_GPU_FILTER_NEAREST, SDL_GPU_SAMPLERADDRESSMODE_REPEAT);
    gpu->linear =
        make_sampler(device, SDL_GPU_FILTER_LINEAR, SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE);
    return (gpu->nearest && gpu->linear) ||
           tw_fail(failure, "the GPU could not make a sampler: %s", SDL_GetError());
}

static void destroy(tw_backend *backend) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    assert(!gpu->commands && gpu->uploads.count == 0 && gpu->staging.count == 0);
    if (gpu->device) {
        SDL_WaitForGPUIdle(gpu->device);
        for (uint32_t i = 0; i < gpu->pipelines.count; i++)
            SDL_ReleaseGPUGraphicsPipeline(gpu->device, gpu->pipelines.items[i]);
        SDL_ReleaseGPUTransferBuffer(gpu->device, gpu->download);
        SDL_ReleaseGPUSampler(gpu->device, gpu->nearest);
        SDL_ReleaseGPUSampler(gpu->device, gpu->linear);
        if (gpu->window)
            SDL_ReleaseWindowFromGPUDevice(gpu->device, gpu->window);
        SDL_DestroyGPUDevice(gpu->device);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    tw_free((void *)gpu->pipelines.items);
    tw_free(gpu->uploads.items);
    tw_free((void *)gpu->staging.items);
    tw_free(gpu);
}

static void set_vsync(tw_backend *backend, bool on) {
    const tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    static const SDL_GPUPresentMode by_preference[] = {
        SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_VSYNC};
    for (int i = on ? TW_COUNT(by_preference) - 1 : 0; i < TW_COUNT(by_preference); i++)
        if (SDL_WindowSupportsGPUPresentMode(gpu->device, gpu->window, by_preference[i]) &&
            SDL_SetGPUSwapchainParameters(gpu->device, gpu->window,
                                          SDL_GPU_SWAPCHAINCOMPOSITION_SDR, by_preference[i]))
            return;
}

tw_backend *tw_sdl_gpu_open(SDL_Window *window, tw_failure *failure) {
    if (!start_video()) {
        tw_fail(failure, "SDL's video system did not start: %s", SDL_GetError());
        return NULL;
    }
    tw_sdl_gpu *gpu = TW_NEW(tw_sdl_gpu);
    gpu->backend = (tw_backend){
        .has_window = window != NULL,
        .destroy = destroy,
        .set_vsync = set_vsync,
        .make_texture = tw_sdl_make_texture,
        .map_texture = tw_sdl_map_texture,
        .free_texture = tw_sdl_free_texture,
        .map_buffer = tw_sdl_map_buffer,
        .free_buffer = tw_sdl_free_buffer,
        .make_pipeline = tw_sdl_make_pipeline,
        .begin_frame = tw_sdl_begin_frame,
        .upload_buffer = tw_sdl_upload_buffer,
        .begin_pass = tw_sdl_begin_pass,
        .draw = tw_sdl_draw,
        .end_frame = tw_sdl_end_frame,
        .read_texture = tw_sdl_read_texture,
        .start_readback = tw_sdl_start_readback,
    };
    if (set_up(gpu, window, failure))
        return &gpu->backend;
    destroy(&gpu->backend);
    return NULL;
}
