// Frames that go into memory or a texture.
#include "host/render/internal.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"
#include <string.h>

static SDL_GPUTransferBuffer *create_download(SDL_GPUDevice *device, Uint32 size) {
    return SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                   .size = size});
}

static bool reserve_download(tw_renderer *renderer, Uint32 size) {
    if (size <= renderer->download_size)
        return true;
    SDL_ReleaseGPUTransferBuffer(renderer->device, renderer->download);
    renderer->download = create_download(renderer->device, size);
    renderer->download_size = renderer->download ? size : 0;
    return renderer->download != NULL;
}

static void download_picture(const tw_surface *picture, SDL_GPUCommandBuffer *commands,
                             SDL_GPUTransferBuffer *download) {
    SDL_GPUTextureRegion from = {.texture = picture->texture,
                                 .w = (Uint32)picture->width,
                                 .h = (Uint32)picture->height,
                                 .d = 1};
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(pass, &from,
                               &(SDL_GPUTextureTransferInfo){.transfer_buffer = download});
    SDL_EndGPUCopyPass(pass);
}

// Has the prepared frame drawn into the renderer's picture, and copied to `download` if there is
// one. NULL after a failure.
static SDL_GPUFence *submit_picture(tw_renderer *renderer, SDL_GPUTransferBuffer *download) {
    const tw_draw_list *list = &renderer->frame.list;
    if (!tw_surface_fit(renderer, &renderer->picture, list->width, list->height, TW_PICTURE_FORMAT))
        return NULL;
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(renderer->device);
    if (!commands)
        return NULL;
    if (!tw_gpu_draw_frame(renderer, commands, &renderer->picture)) {
        SDL_SubmitGPUCommandBuffer(commands); // It may carry images that later frames need.
        return NULL;
    }
    if (download)
        download_picture(&renderer->picture, commands, download);
    return SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
}

// The same, and waits until that is done.
static bool draw_picture(tw_renderer *renderer, SDL_GPUTransferBuffer *download) {
    SDL_GPUFence *fence = submit_picture(renderer, download);
    if (!fence)
        return false;
    bool finished = SDL_WaitForGPUFences(renderer->device, true, &fence, 1);
    SDL_ReleaseGPUFence(renderer->device, fence);
    return finished;
}

static void unpremultiply(uint8_t *pixel) {
    // Added light has colour but no alpha, which a PNG cannot hold, so it is given some.
    unsigned alpha = SDL_max(SDL_max(pixel[0], pixel[1]), SDL_max(pixel[2], pixel[3]));
    for (int i = 0; i < 3 && alpha > 0; i++)
        pixel[i] = (uint8_t)((pixel[i] * 255U + alpha / 2) / alpha);
    pixel[3] = (uint8_t)alpha;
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

static void read_picture(const tw_pixels *pixels, const uint8_t *bgra) {
    size_t size = (size_t)pixels->width * (size_t)pixels->height * 4;
    if (swap_red_and_blue(pixels->rgba, bgra, size))
        return;
    for (uint8_t *pixel = pixels->rgba; pixel < pixels->rgba + size; pixel += 4)
        if (pixel[3] != 255)
            unpremultiply(pixel);
}

static bool read_download(SDL_GPUDevice *device, SDL_GPUTransferBuffer *download, int width,
                          int height, tw_pixels *pixels, tw_failure *failure) {
    const uint8_t *bytes = SDL_MapGPUTransferBuffer(device, download, false);
    if (!bytes)
        return tw_gpu_fail(failure, "hand over the picture");

    uint8_t *rgba = tw_try_alloc((size_t)width * (size_t)height, 4);
    if (rgba) {
        *pixels = (tw_pixels){width, height, rgba};
        read_picture(pixels, bytes);
    }
    SDL_UnmapGPUTransferBuffer(device, download);
    return rgba || tw_fail(failure, "no memory for %d by %d pixels", width, height);
}

bool tw_render_to_pixels(tw_renderer *renderer, tw_game *game, int width, int height,
                         float interpolation, tw_pixels *pixels, tw_failure *failure) {
    *pixels = (tw_pixels){0};
    if (!tw_renderer_prepare(renderer, game, width, height, interpolation, failure))
        return false;
    if (!reserve_download(renderer, (Uint32)width * (Uint32)height * 4) ||
        !draw_picture(renderer, renderer->download))
        return tw_gpu_fail(failure, "draw the picture");
    return read_download(renderer->device, renderer->download, width, height, pixels, failure);
}

bool tw_render_to_texture(tw_renderer *renderer, tw_game *game, int width, int height,
                          float interpolation, const char *name, tw_failure *failure) {
    if (!name || !*name)
        return tw_fail(failure, "a texture to draw into needs a name");
    if (!tw_renderer_prepare(renderer, game, width, height, interpolation, failure))
        return false;
    if (!draw_picture(renderer, NULL))
        return tw_gpu_fail(failure, "draw the picture");

    // Swapped in afterwards, so that the frame may show what the texture held before.
    uint32_t index =
        tw_canvas_define_texture(tw_game_canvas(game), name, tw_xy((float)width, (float)height));
    tw_surface *texture = tw_gpu_texture(renderer, index);
    tw_surface old = *texture;
    *texture = renderer->picture;
    renderer->picture = old;
    renderer->frame.is_ready = false;
    return true;
}

// ---- Without waiting ---------------------------------------------------------------------------

enum {
    /// From its start, so that the waits of several do not add up. A crash waits longer for a save.
    MAX_READBACK_MS = 3000
};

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

tw_readback *tw_renderer_start_readback(tw_renderer *renderer, tw_game *game, int width_px,
                                        int height_px) {
    if (!tw_renderer_prepare(renderer, game, width_px, height_px, 1, NULL))
        return NULL;
    SDL_GPUTransferBuffer *download =
        create_download(renderer->device, (Uint32)width_px * (Uint32)height_px * 4);
    SDL_GPUFence *fence = download ? submit_picture(renderer, download) : NULL;
    if (!fence) {
        SDL_ReleaseGPUTransferBuffer(renderer->device, download);
        return NULL;
    }
    gpu_readback *self = TW_NEW(gpu_readback);
    *self = (gpu_readback){.readback = {read_when_drawn, destroy_readback},
                           .device = renderer->device,
                           .download = download,
                           .fence = fence,
                           .width = width_px,
                           .height = height_px,
                           .deadline_ms = SDL_GetTicks() + MAX_READBACK_MS};
    return &self->readback;
}
