// A frame's quads on their way to the GPU. Most are written straight into the buffer that they are
// sent from, in no order; it is the GPU that puts the layers end to end.
#include "host/render/internal.h"
#include "sim/draw/canvas.h"

// A buffer's size is 32 bits.
static const uint32_t max_quads = 1U << 25;

void tw_gpu_lend_quads(tw_renderer *renderer, struct tw_canvas *canvas) {
    // Cycling gives a buffer that no frame in flight is reading, so this never waits.
    tw_quad *quads = renderer->quad_upload
                         ? SDL_MapGPUTransferBuffer(renderer->device, renderer->quad_upload, true)
                         : NULL;
    renderer->is_lending = quads != NULL;
    tw_canvas_write_quads_to(canvas, quads, renderer->quad_capacity);
}

static void end_loan(tw_renderer *renderer) {
    if (renderer->is_lending)
        SDL_UnmapGPUTransferBuffer(renderer->device, renderer->quad_upload);
    renderer->is_lending = false;
}

static void add_span(tw_gpu_frame *frame, uint32_t first, uint32_t count) {
    tw_quad_span *last = frame->spans.count ? &frame->spans.items[frame->spans.count - 1] : NULL;
    if (last && last->first + last->count == first)
        last->count += count;
    else if (count > 0)
        *TW_PUSH(frame->spans) = (tw_quad_span){first, count};
}

static void gather_into(tw_gpu_frame *frame, const tw_draw_list *list, tw_mapped_quads room) {
    for (const tw_chunk *chunk = list->chunks; chunk; chunk = chunk->next) {
        if (chunk->is_mapped && room.quads == list->mapped.quads) {
            add_span(frame, (uint32_t)(chunk->quads - room.quads), chunk->count);
            continue;
        }
        SDL_memcpy(room.quads + room.used, chunk->quads, chunk->count * sizeof(tw_quad));
        add_span(frame, room.used, chunk->count);
        room.used += chunk->count;
    }
}

static bool gather_into_larger(tw_renderer *renderer, const tw_draw_list *list, uint64_t wanted) {
    if (list->quad_count > max_quads)
        return SDL_SetError("a frame may have %u quads, and this one has %u", max_quads,
                            list->quad_count);
    uint32_t capacity = 1024;
    while (capacity < wanted && capacity < max_quads)
        capacity *= 2;
    Uint32 size = capacity * (Uint32)sizeof(tw_quad);
    SDL_GPUDevice *device = renderer->device;
    SDL_GPUBuffer *buffer = SDL_CreateGPUBuffer(
        device, &(SDL_GPUBufferCreateInfo){.usage = SDL_GPU_BUFFERUSAGE_VERTEX, .size = size});
    SDL_GPUTransferBuffer *upload = SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                   .size = size});
    tw_quad *quads = buffer && upload ? SDL_MapGPUTransferBuffer(device, upload, false) : NULL;
    if (quads) {
        gather_into(&renderer->frame, list, (tw_mapped_quads){quads, 0, capacity});
        SDL_UnmapGPUTransferBuffer(device, upload);
    }
    end_loan(renderer);
    SDL_ReleaseGPUBuffer(device, renderer->quads);
    SDL_ReleaseGPUTransferBuffer(device, renderer->quad_upload);
    renderer->quads = buffer;
    renderer->quad_upload = upload;
    renderer->quad_capacity = quads ? capacity : 0;
    return quads != NULL;
}

static bool gather(tw_renderer *renderer, const tw_draw_list *list) {
    uint64_t wanted = list->mapped.used;
    for (const tw_chunk *chunk = list->chunks; chunk; chunk = chunk->next)
        wanted += chunk->is_mapped ? 0 : chunk->count;
    if (wanted > list->mapped.capacity)
        return gather_into_larger(renderer, list, wanted);
    if (wanted > 0)
        gather_into(&renderer->frame, list, list->mapped);
    return true;
}

bool tw_gpu_gather_quads(tw_renderer *renderer, struct tw_canvas *canvas,
                         const tw_draw_list *list) {
    renderer->frame.spans.count = 0;
    bool is_gathered = list && gather(renderer, list);
    tw_canvas_write_quads_to(canvas, NULL, 0);
    end_loan(renderer);
    return is_gathered;
}

void tw_gpu_send_quads(const tw_renderer *renderer, SDL_GPUCommandBuffer *commands) {
    const tw_gpu_frame *frame = &renderer->frame;
    if (frame->spans.count == 0)
        return;
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_GPUBufferRegion to = {.buffer = renderer->quads};
    for (uint32_t i = 0; i < frame->spans.count; i++) {
        tw_quad_span span = frame->spans.items[i];
        SDL_GPUTransferBufferLocation from = {renderer->quad_upload,
                                              span.first * (Uint32)sizeof(tw_quad)};
        to.offset += to.size;
        to.size = span.count * (Uint32)sizeof(tw_quad);
        SDL_UploadToGPUBuffer(copy, &from, &to, i == 0);
    }
    SDL_EndGPUCopyPass(copy);
}
