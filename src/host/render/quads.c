// A frame's quads on their way to the GPU. The canvas writes most of them straight into the vertex
// buffer's staging memory, in no order; it is the upload that puts the layers end to end.
#include "host/render/internal.h"

#include <assert.h>
#include <string.h>

// A buffer's size is 32 bits.
static const uint32_t max_quads = 1U << 25;

tw_mapped_quads tw_gpu_map_quads(tw_renderer *renderer) {
    tw_gpu_buffer *buffer = &renderer->quads;
    tw_quad *quads =
        buffer->size > 0 ? renderer->backend->map_buffer(renderer->backend, buffer) : NULL;
    return (tw_mapped_quads){quads, .capacity = quads ? buffer->size / (uint32_t)sizeof *quads : 0};
}

static void add_range(tw_prepared_frame *frame, uint32_t first, uint32_t count) {
    tw_gpu_range range = {first * (uint32_t)sizeof(tw_quad), count * (uint32_t)sizeof(tw_quad)};
    uint32_t known = frame->quad_ranges.count;
    tw_gpu_range *last = known > 0 ? &frame->quad_ranges.items[known - 1] : NULL;
    if (known > 0 && last->offset + last->size == range.offset)
        last->size += range.size;
    else if (count > 0)
        *TW_PUSH(frame->quad_ranges) = range;
}

static void gather_into(tw_prepared_frame *frame, const tw_draw_list *list, tw_mapped_quads to) {
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next) {
        if (chunk->is_mapped && to.quads == list->mapped.quads) {
            add_range(frame, (uint32_t)(chunk->quads - to.quads), chunk->count);
            continue;
        }
        assert(chunk->count <= to.capacity - to.used);
        memcpy(to.quads + to.used, chunk->quads, chunk->count * sizeof(tw_quad));
        add_range(frame, to.used, chunk->count);
        to.used += chunk->count;
    }
}

static bool gather_into_larger(tw_renderer *renderer, const tw_draw_list *list, uint64_t wanted) {
    tw_backend *backend = renderer->backend;
    if (list->quad_count > max_quads)
        return tw_fail(&backend->error, "a frame may have %u quads, and this one has %u", max_quads,
                       list->quad_count);
    uint32_t capacity = 1024;
    while (capacity < wanted && capacity < max_quads)
        capacity *= 2;
    tw_gpu_buffer smaller = renderer->quads;
    renderer->quads = (tw_gpu_buffer){.size = capacity * (uint32_t)sizeof(tw_quad)};
    tw_mapped_quads mapped = tw_gpu_map_quads(renderer);
    if (mapped.quads)
        gather_into(&renderer->frame, list, mapped);
    if (smaller.object)
        backend->free_buffer(backend, smaller);
    return mapped.quads != NULL;
}

bool tw_gpu_gather_quads(tw_renderer *renderer, const tw_draw_list *list) {
    renderer->frame.quad_ranges.count = 0;
    uint64_t wanted = list->mapped.used;
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next)
        wanted += chunk->is_mapped ? 0 : chunk->count;
    if (wanted > list->mapped.capacity)
        return gather_into_larger(renderer, list, wanted);
    if (wanted > 0)
        gather_into(&renderer->frame, list, list->mapped);
    return true;
}

void tw_gpu_upload_quads(const tw_renderer *renderer) {
    const tw_prepared_frame *frame = &renderer->frame;
    if (frame->quad_ranges.count > 0)
        renderer->backend->upload_buffer(renderer->backend, renderer->quads,
                                         frame->quad_ranges.items, frame->quad_ranges.count);
}
