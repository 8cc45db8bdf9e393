// Textures and vertex buffers. The CPU writes to neither: it fills transfer buffers, from which a
// frame's copy passes upload.
#include "host/render/sdl_gpu/internal.h"

#include <assert.h>

enum {
    LEAST_STAGING_BYTES = 1 << 18,
    ALIGNMENT_BYTES = 16,
};

SDL_GPUTransferBuffer *tw_sdl_make_transfer(const tw_sdl_gpu *gpu, SDL_GPUTransferBufferUsage usage,
                                            uint32_t size) {
    SDL_GPUTransferBufferCreateInfo info = {.usage = usage, .size = size};
    return SDL_CreateGPUTransferBuffer(gpu->device, &info);
}

SDL_GPUTextureFormat tw_sdl_format(tw_gpu_format format) {
    static const SDL_GPUTextureFormat formats[] = {
        [TW_GPU_RGBA8] = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        [TW_GPU_DISPLAY] = SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM,
        [TW_GPU_RGBA16F] = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
        [TW_GPU_RGBA32F] = SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT,
    };
    return formats[format];
}

tw_gpu_texture tw_sdl_make_texture(tw_backend *backend, int width, int height, tw_gpu_format format,
                                   bool is_target) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    SDL_GPUTextureCreateInfo info = {
        .format = tw_sdl_format(format),
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | (is_target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0),
        .width = (Uint32)width,
        .height = (Uint32)height,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(gpu->device, &info);
    tw_sdl_check(gpu, texture);
    return (tw_gpu_texture){texture, width, height, format};
}

static bool add_staging(tw_sdl_gpu *gpu, uint32_t size) {
    SDL_GPUTransferBuffer *buffer =
        tw_sdl_make_transfer(gpu, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size);
    uint8_t *bytes = buffer ? SDL_MapGPUTransferBuffer(gpu->device, buffer, false) : NULL;
    if (!tw_sdl_check(gpu, bytes)) {
        SDL_ReleaseGPUTransferBuffer(gpu->device, buffer);
        return false;
    }
    *TW_PUSH(gpu->staging) = buffer;
    gpu->staging_bytes = bytes;
    gpu->staging_used = 0;
    gpu->staging_size = size;
    return true;
}

uint8_t *tw_sdl_map_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixel_rect part) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    assert(part.x >= 0 && part.x + part.width <= texture.width);
    assert(part.y >= 0 && part.y + part.height <= texture.height);
    uint32_t size = (uint32_t)part.width * (uint32_t)part.height * 4;
    size = (size + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    if (size > gpu->staging_size - gpu->staging_used &&
        !add_staging(gpu, SDL_max(size, LEAST_STAGING_BYTES)))
        return NULL;
    uint32_t offset = gpu->staging_used;
    gpu->staging_used += size;
    *TW_PUSH(gpu->uploads) = (tw_sdl_upload){
        .from = {.transfer_buffer = gpu->staging.items[gpu->staging.count - 1], .offset = offset},
        .to = {texture.object, .x = (Uint32)part.x, .y = (Uint32)part.y, .w = (Uint32)part.width,
               .h = (Uint32)part.height, .d = 1},
    };
    return gpu->staging_bytes + offset;
}

void tw_sdl_flush_uploads(tw_sdl_gpu *gpu) {
    for (uint32_t i = 0; i < gpu->staging.count; i++)
        SDL_UnmapGPUTransferBuffer(gpu->device, gpu->staging.items[i]);
    if (gpu->uploads.count > 0) {
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(gpu->commands);
        for (uint32_t i = 0; i < gpu->uploads.count; i++)
            SDL_UploadToGPUTexture(pass, &gpu->uploads.items[i].from, &gpu->uploads.items[i].to,
                                   false);
        SDL_EndGPUCopyPass(pass);
    }
    for (uint32_t i = 0; i < gpu->staging.count; i++)
        SDL_ReleaseGPUTransferBuffer(gpu->device, gpu->staging.items[i]);
    gpu->uploads.count = gpu->staging.count = gpu->staging_used = gpu->staging_size = 0;
}

void tw_sdl_free_texture(tw_backend *backend, tw_gpu_texture texture) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gpu->uploads.count; i++)
        if (gpu->uploads.items[i].to.texture != texture.object)
            gpu->uploads.items[kept++] = gpu->uploads.items[i];
    gpu->uploads.count = kept;
    if (kept == 0)
        tw_sdl_flush_uploads(gpu); // With nothing to upload, it needs no frame.
    SDL_ReleaseGPUTexture(gpu->device, texture.object);
}

static tw_sdl_buffer *make_buffer(tw_sdl_gpu *gpu, uint32_t size) {
    tw_sdl_buffer *buffer = TW_NEW(tw_sdl_buffer);
    buffer->vertices = SDL_CreateGPUBuffer(
        gpu->device, &(SDL_GPUBufferCreateInfo){.usage = SDL_GPU_BUFFERUSAGE_VERTEX, .size = size});
    buffer->staging = tw_sdl_make_transfer(gpu, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size);
    if (tw_sdl_check(gpu, buffer->vertices && buffer->staging))
        return buffer;
    tw_sdl_free_buffer(&gpu->backend, (tw_gpu_buffer){buffer, size});
    return NULL;
}

void *tw_sdl_map_buffer(tw_backend *backend, tw_gpu_buffer *buffer) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    tw_sdl_buffer *own = buffer->object ? buffer->object : make_buffer(gpu, buffer->size);
    if (!own)
        return NULL;
    buffer->object = own;
    // Cycling gives memory that no frame in flight is reading, so this never waits.
    if (!own->mapped)
        own->mapped = SDL_MapGPUTransferBuffer(gpu->device, own->staging, true);
    tw_sdl_check(gpu, own->mapped);
    return own->mapped;
}

void tw_sdl_unmap_buffer(const tw_sdl_gpu *gpu, tw_sdl_buffer *buffer) {
    if (buffer->mapped)
        SDL_UnmapGPUTransferBuffer(gpu->device, buffer->staging);
    buffer->mapped = NULL;
}

void tw_sdl_free_buffer(tw_backend *backend, tw_gpu_buffer buffer) {
    const tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    tw_sdl_buffer *own = buffer.object;
    tw_sdl_unmap_buffer(gpu, own);
    SDL_ReleaseGPUBuffer(gpu->device, own->vertices);
    SDL_ReleaseGPUTransferBuffer(gpu->device, own->staging);
    tw_free(own);
}
