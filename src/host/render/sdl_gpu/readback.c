// Copies a texture back to the CPU: at once, or for another thread to collect.
#include "host/render/sdl_gpu/internal.h"

#include <assert.h>
#include <string.h>

static uint32_t size_of(tw_gpu_texture texture) {
    return (uint32_t)texture.width * (uint32_t)texture.height * 4;
}

// NULL after a failure, which it is if `to` is NULL.
static SDL_GPUFence *start_download(const tw_sdl_gpu *gpu, tw_gpu_texture texture,
                                    SDL_GPUTransferBuffer *to) {
    assert(texture.format == TW_GPU_DISPLAY && !gpu->commands);
    SDL_GPUCommandBuffer *commands = to ? SDL_AcquireGPUCommandBuffer(gpu->device) : NULL;
    if (!commands)
        return NULL;
    SDL_GPUTextureRegion from = {texture.object, .w = (Uint32)texture.width,
                                 .h = (Uint32)texture.height, .d = 1};
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(pass, &from, &(SDL_GPUTextureTransferInfo){.transfer_buffer = to});
    SDL_EndGPUCopyPass(pass);
    return SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
}

// Returns whether all are opaque, as they mostly are. With no branch, this loop vectorises.
static bool swap_red_and_blue(uint8_t *restrict rgba, const uint8_t *restrict bgra, size_t size) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < size; i += 4) {
        uint32_t pixel;
        memcpy(&pixel, bgra + i, 4);
        pixel = SDL_Swap32LE(pixel);
        common &= pixel;
        pixel = SDL_Swap32LE((pixel & 0xff00ff00) | (pixel & 0xff) << 16 | (pixel >> 16 & 0xff));
        memcpy(rgba + i, &pixel, 4);
    }
    return common >> 24 == 255;
}

static bool read_download(SDL_GPUDevice *device, SDL_GPUTransferBuffer *download, int width,
                          int height, tw_pixels *pixels, tw_failure *failure) {
    const uint8_t *bgra = SDL_MapGPUTransferBuffer(device, download, false);
    if (!bgra)
        return tw_fail(failure, "%s", SDL_GetError());
    size_t count = (size_t)width * (size_t)height;
    uint8_t *rgba = tw_try_alloc(count, 4);
    if (rgba) {
        *pixels = (tw_pixels){width, height, rgba};
        if (!swap_red_and_blue(rgba, bgra, count * 4))
            tw_unpremultiply(pixels);
    }
    SDL_UnmapGPUTransferBuffer(device, download);
    return rgba || tw_fail(failure, "no memory for %d by %d pixels", width, height);
}

bool tw_sdl_read_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixels *pixels) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    uint32_t size = size_of(texture);
    if (size > gpu->download_size) {
        SDL_ReleaseGPUTransferBuffer(gpu->device, gpu->download);
        gpu->download = tw_sdl_make_transfer(gpu, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, size);
        gpu->download_size = gpu->download ? size : 0;
    }
    return tw_sdl_wait(gpu, start_download(gpu, texture, gpu->download)) &&
           read_download(gpu->device, gpu->download, texture.width, texture.height, pixels,
                         &backend->error);
}

typedef struct gpu_readback {
    tw_readback readback;
    SDL_GPUDevice *device;
    SDL_GPUTransferBuffer *download;
    SDL_GPUFence *fence;
    int width, height;
    Uint64 deadline_ms;
} gpu_readback;

// SDL_WaitForGPUFences has no time limit, and takes a lock that a blocked present may be holding.
static tw_pixels read_when_drawn(tw_readback *readback) {
    const gpu_readback *self = (gpu_readback *)readback;
    tw_pixels pixels = {0};
    for (; !SDL_QueryGPUFence(self->device, self->fence); SDL_Delay(1))
        if (SDL_GetTicks() >= self->deadline_ms)
            return pixels;
    read_download(self->device, self->download, self->width, self->height, &pixels, NULL);
    return pixels;
}

static void destroy_readback(tw_readback *readback) {
    gpu_readback *self = (gpu_readback *)readback;
    SDL_ReleaseGPUFence(self->device, self->fence);
    SDL_ReleaseGPUTransferBuffer(self->device, self->download);
    tw_free(self);
}

tw_readback *tw_sdl_start_readback(tw_backend *backend, tw_gpu_texture texture) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    SDL_GPUTransferBuffer *download =
        tw_sdl_make_transfer(gpu, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, size_of(texture));
    SDL_GPUFence *fence = start_download(gpu, texture, download);
    if (!tw_sdl_check(gpu, fence)) {
        SDL_ReleaseGPUTransferBuffer(gpu->device, download);
        return NULL;
    }
    // From its start, so that the waits of several do not add up. A crash waits longer for a save.
    const Uint64 longest_wait_ms = 3000;
    gpu_readback *self = TW_NEW(gpu_readback);
    *self = (gpu_readback){.readback = {read_when_drawn, destroy_readback},
                           .device = gpu->device,
                           .download = download,
                           .fence = fence,
                           .width = texture.width,
                           .height = texture.height,
                           .deadline_ms = SDL_GetTicks() + longest_wait_ms};
    return &self->readback;
}
