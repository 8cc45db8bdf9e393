// The back end on SDL's GPU API, which draws with Vulkan or Metal: what its files share. The
// functions that fill the table are described in backend.h.
#pragma once

#include "base/memory.h"
#include "host/render/backend.h"

#include <SDL3/SDL.h>

/// What a `tw_gpu_buffer` refers to. The other handles hold SDL's own objects.
typedef struct tw_sdl_buffer {
    SDL_GPUBuffer *vertices;
    SDL_GPUTransferBuffer *staging;
    void *mapped; ///< NULL unless `staging` is mapped.
} tw_sdl_buffer;

typedef struct tw_sdl_upload {
    SDL_GPUTextureTransferInfo from;
    SDL_GPUTextureRegion to;
} tw_sdl_upload;

typedef struct tw_sdl_gpu {
    tw_backend backend;
    SDL_GPUDevice *device;
    SDL_Window *window;
    SDL_GPUSampler *linear, *nearest;
    TW_ARRAY(SDL_GPUGraphicsPipeline *) pipelines;

    TW_ARRAY(tw_sdl_upload) uploads;           ///< To textures, waiting for the next frame.
    TW_ARRAY(SDL_GPUTransferBuffer *) staging; ///< Their pixels. Each is mapped until then.
    uint8_t *staging_bytes;                    ///< Of the last.
    uint32_t staging_used, staging_size;

    SDL_GPUCommandBuffer *commands; ///< NULL between frames.
    SDL_GPURenderPass *pass;        ///< NULL between passes.

    SDL_GPUTransferBuffer *download; ///< Kept from one `read_texture` for the next.
    uint32_t download_size;
} tw_sdl_gpu;

/// Returns `succeeded`, and if that is false, notes SDL's reason as the back end's error.
static inline bool tw_sdl_check(tw_sdl_gpu *gpu, bool succeeded) {
    return succeeded || tw_fail(&gpu->backend.error, "%s", SDL_GetError());
}

// ---- resources.c -------------------------------------------------------------------------------

SDL_GPUTextureFormat tw_sdl_format(tw_gpu_format format);
SDL_GPUTransferBuffer *tw_sdl_make_transfer(const tw_sdl_gpu *gpu, SDL_GPUTransferBufferUsage usage,
                                            uint32_t size);
tw_gpu_texture tw_sdl_make_texture(tw_backend *backend, int width, int height, tw_gpu_format format,
                                   bool is_target);
uint8_t *tw_sdl_map_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixel_rect part);
void tw_sdl_free_texture(tw_backend *backend, tw_gpu_texture texture);
void *tw_sdl_map_buffer(tw_backend *backend, tw_gpu_buffer *buffer);
void tw_sdl_unmap_buffer(const tw_sdl_gpu *gpu, tw_sdl_buffer *buffer);
void tw_sdl_free_buffer(tw_backend *backend, tw_gpu_buffer buffer);

/// Adds the waiting uploads to the frame's commands, and frees their staging memory.
void tw_sdl_flush_uploads(tw_sdl_gpu *gpu);

// ---- pipelines.c -------------------------------------------------------------------------------

tw_gpu_pipeline tw_sdl_make_pipeline(tw_backend *backend, const tw_gpu_pipeline_desc *desc);

// ---- frame.c -----------------------------------------------------------------------------------

bool tw_sdl_begin_frame(tw_backend *backend, tw_gpu_texture *window);
void tw_sdl_upload_buffer(tw_backend *backend, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                          uint32_t count);
void tw_sdl_begin_pass(tw_backend *backend, const tw_gpu_pass *pass);
void tw_sdl_draw(tw_backend *backend, const tw_gpu_draw *draw);
bool tw_sdl_end_frame(tw_backend *backend, bool waits_for_gpu);

/// Waits for a fence, and releases it. NULL, from a failed submission, gives false.
bool tw_sdl_wait(tw_sdl_gpu *gpu, SDL_GPUFence *fence);

// ---- readback.c --------------------------------------------------------------------------------

bool tw_sdl_read_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixels *pixels);
tw_readback *tw_sdl_start_readback(tw_backend *backend, tw_gpu_texture texture);
