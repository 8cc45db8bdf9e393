// Pixels on their way to textures. They are copied while the game is held, and sent with the frame.
#include "host/render/internal.h"

enum {
    LEAST_STAGING_BYTES = 1 << 18,
    ALIGNMENT_BYTES = 16,
};

static bool add_staging(tw_renderer *renderer, uint32_t size) {
    tw_uploads *uploads = &renderer->uploads;
    size = SDL_max(size, LEAST_STAGING_BYTES);
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(
        renderer->device, &(SDL_GPUTransferBufferCreateInfo){
                              .usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, .size = size});
    if (!buffer)
        return false;
    *TW_PUSH(uploads->buffers) = buffer;
    uploads->used_bytes = 0;
    uploads->size_bytes = size;
    return true;
}

static int wrapped(int position, int length) {
    return (position + length) % length;
}

static void copy_pixels(uint8_t *to, const tw_image_data *image, tw_pixel_rect part) {
    size_t pitch = (size_t)image->width * 4;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = image->rgba + (size_t)wrapped(y, image->height) * pitch;
        for (int x = part.x, end = part.x + part.width; x < end;) {
            int from = wrapped(x, image->width);
            int count = SDL_min(end - x, image->width - from);
            SDL_memcpy(to, row + (size_t)from * 4, (size_t)count * 4);
            to += (size_t)count * 4;
            x += count;
        }
    }
}

bool tw_gpu_upload(tw_renderer *renderer, const tw_image_data *image, tw_pixel_rect part,
                   SDL_GPUTexture *texture, int x, int y) {
    tw_uploads *uploads = &renderer->uploads;
    uint32_t size = (uint32_t)part.width * (uint32_t)part.height * 4;
    uint32_t room = (size + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    if (room > uploads->size_bytes - uploads->used_bytes && !add_staging(renderer, room))
        return false;
    SDL_GPUTransferBuffer *buffer = uploads->buffers.items[uploads->buffers.count - 1];
    uint8_t *bytes = SDL_MapGPUTransferBuffer(renderer->device, buffer, false);
    if (!bytes)
        return false;
    if (image->rgba)
        copy_pixels(bytes + uploads->used_bytes, image, part);
    else
        SDL_memset(bytes + uploads->used_bytes, 0, size);
    SDL_UnmapGPUTransferBuffer(renderer->device, buffer);

    *TW_PUSH(uploads->waiting) = (tw_upload){
        .from = {.transfer_buffer = buffer, .offset = uploads->used_bytes},
        .to = {.texture = texture,
               .x = (Uint32)x,
               .y = (Uint32)y,
               .w = (Uint32)part.width,
               .h = (Uint32)part.height,
               .d = 1},
    };
    uploads->used_bytes += room;
    renderer->frame.uploaded_pixels += (int64_t)part.width * part.height;
    return true;
}

void tw_gpu_cancel_uploads(tw_renderer *renderer, const SDL_GPUTexture *texture) {
    tw_uploads *uploads = &renderer->uploads;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < uploads->waiting.count; i++)
        if (uploads->waiting.items[i].to.texture != texture)
            uploads->waiting.items[kept++] = uploads->waiting.items[i];
    uploads->waiting.count = kept;
}

void tw_gpu_clear_uploads(tw_renderer *renderer) {
    tw_uploads *uploads = &renderer->uploads;
    for (uint32_t i = 0; i < uploads->buffers.count; i++)
        SDL_ReleaseGPUTransferBuffer(renderer->device, uploads->buffers.items[i]);
    uploads->buffers.count = uploads->waiting.count = 0;
    uploads->used_bytes = uploads->size_bytes = 0;
}

void tw_gpu_send_uploads(tw_renderer *renderer, SDL_GPUCommandBuffer *commands) {
    const tw_uploads *uploads = &renderer->uploads;
    if (uploads->waiting.count > 0) {
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        for (uint32_t i = 0; i < uploads->waiting.count; i++)
            SDL_UploadToGPUTexture(pass, &uploads->waiting.items[i].from,
                                   &uploads->waiting.items[i].to, false);
        SDL_EndGPUCopyPass(pass);
    }
    tw_gpu_clear_uploads(renderer);
}
