// A back end with no GPU. It holds the renderer to the rules of backend.h, counts what is alive,
// and writes each frame down as text: a line for a pass, and a word for each of its draws.
#pragma once

#include "host/render/backend.h"
#include "support/test.h"
#include <stdio.h>
#include <stdlib.h>

/// A texture or a buffer.
typedef struct resource {
    uint8_t *staging;
    uint32_t size, uploaded_size;
    bool is_target, is_filled, is_mapped;
} resource;

static struct {
    tw_backend backend;
    char frame[2048];  ///< The last.
    tw_quad *quads;    ///< As the last upload left them.
    tw_quad *mapped;   ///< The memory that was last given out for them.
    int range_count;   ///< Of that upload.
    int alive, made;   ///< Textures and buffers.
    int calls_to_fail; ///< Counts down the calls that can fail, and fails the one that reaches 0.
    tw_gpu_texture window;
    tw_gpu_pipeline_desc pipelines[32];
    int pipeline_count;
    tw_gpu_pass pass; ///< With no target between passes.
    bool is_in_frame, is_destroyed;
} gpu;

static inline bool fails(void) {
    return --gpu.calls_to_fail == 0 && !tw_fail(&gpu.backend.error, "it was told not to");
}

#define note(...) \
    (void)snprintf(gpu.frame + strlen(gpu.frame), sizeof gpu.frame - strlen(gpu.frame), __VA_ARGS__)

static inline resource *make_resource(uint32_t size, bool is_target) {
    if (fails())
        return NULL;
    resource *made = malloc(sizeof *made);
    *made = (resource){.staging = malloc(size), .size = size, .is_target = is_target};
    gpu.alive++;
    gpu.made++;
    return made;
}

static inline void free_resource(resource *freed) {
    assert_non_null(freed);
    free(freed->staging);
    free(freed);
    gpu.alive--;
}

static inline tw_gpu_texture make_texture(tw_backend *self, int width, int height,
                                          tw_gpu_format format, bool is_target) {
    uint32_t size = is_target ? 1 : (uint32_t)(width * height * 4);
    return (tw_gpu_texture){make_resource(size, is_target), width, height, format};
}

static inline void assert_inside(tw_pixel_rect rect, tw_gpu_texture texture) {
    assert_true(rect.x >= 0 && rect.width >= 0 && rect.x + rect.width <= texture.width);
    assert_true(rect.y >= 0 && rect.height >= 0 && rect.y + rect.height <= texture.height);
}

static inline uint8_t *map_texture(tw_backend *self, tw_gpu_texture texture, tw_pixel_rect part) {
    resource *own = texture.object;
    assert_false(gpu.is_in_frame || own->is_target);
    assert_inside(part, texture);
    own->is_filled = true;
    return fails() ? NULL : own->staging;
}

static inline void free_texture(tw_backend *self, tw_gpu_texture texture) {
    free_resource(texture.object);
}

static inline void *map_buffer(tw_backend *self, tw_gpu_buffer *buffer) {
    resource *own = buffer->object ? buffer->object : make_resource(buffer->size, false);
    if (!own)
        return NULL;
    buffer->object = own;
    own->is_mapped = true;
    return gpu.mapped = fails() ? NULL : (void *)own->staging;
}

static inline void free_buffer(tw_backend *self, tw_gpu_buffer buffer) {
    free_resource(buffer.object);
}

static inline tw_gpu_pipeline make_pipeline(tw_backend *self, const tw_gpu_pipeline_desc *desc) {
    if (fails())
        return (tw_gpu_pipeline){0};
    assert_true(gpu.pipeline_count < TW_COUNT(gpu.pipelines));
    gpu.pipelines[gpu.pipeline_count] = *desc;
    return (tw_gpu_pipeline){.object = &gpu.pipelines[gpu.pipeline_count++]};
}

static inline bool begin_frame(tw_backend *self, tw_gpu_texture *window) {
    assert_false(gpu.is_in_frame);
    gpu.frame[0] = 0;
    if (window)
        *window = gpu.window;
    return gpu.is_in_frame = !fails();
}

static inline void end_pass(void) {
    assert_true(gpu.is_in_frame);
    if (gpu.pass.target.object)
        note("\n");
    gpu.pass = (tw_gpu_pass){0};
}

static inline void upload_buffer(tw_backend *self, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                                 uint32_t count) {
    resource *own = buffer.object;
    end_pass();
    free(gpu.quads);
    gpu.quads = malloc(own->size);
    gpu.range_count = (int)count;
    own->uploaded_size = 0;
    for (const tw_gpu_range *range = ranges; range < ranges + count; range++) {
        assert_true(range->offset + range->size <= own->size);
        memcpy((uint8_t *)gpu.quads + own->uploaded_size, own->staging + range->offset,
               range->size);
        own->uploaded_size += range->size;
    }
    own->is_mapped = false;
}

static inline void begin_pass(tw_backend *self, const tw_gpu_pass *pass) {
    static const char *const formats[] = {"rgba8", "display", "half", "float"};
    static const char *const loads[] = {"load", "clear", "discard"};
    resource *target = pass->target.object;
    end_pass();
    assert_true(target->is_target && (target->is_filled || pass->load != TW_GPU_LOAD));
    assert_inside(pass->viewport, pass->target);
    target->is_filled = true;
    gpu.pass = *pass;
    note("%s %dx%d %s:", target == gpu.window.object ? "window" : formats[pass->target.format],
         pass->viewport.width, pass->viewport.height, loads[pass->load]);
}

static inline void assert_readable(tw_gpu_texture texture) {
    assert_true(texture.object && ((resource *)texture.object)->is_filled);
    assert_ptr_not_equal(texture.object, gpu.pass.target.object);
}

static inline void record_draw(tw_backend *self, const tw_gpu_draw *draw) {
    const tw_gpu_pipeline_desc *pipeline = draw->pipeline.object;
    const resource *instances = draw->instances.object;
    assert_non_null(gpu.pass.target.object);
    assert_int_equal(pipeline->format, gpu.pass.target.format);
    assert_int_equal(pipeline->has_vertex_uniforms, draw->vertex_uniforms.size > 0);
    assert_int_equal(pipeline->has_fragment_uniforms, draw->fragment_uniforms.size > 0);
    assert_inside(draw->scissor, gpu.pass.target);
    for (uint32_t i = 0; i < pipeline->texture_count; i++)
        assert_readable(draw->textures[i].texture);
    if (pipeline->attribute_count > 0)
        assert_true(!instances->is_mapped &&
                    draw->offset + draw->instance_count * pipeline->stride <=
                        instances->uploaded_size);
    const char *name = pipeline->fragment->name;
    note(" %.*s", (int)strcspn(name, "."), name);
}

static inline bool end_frame(tw_backend *self, bool waits_for_gpu) {
    end_pass();
    gpu.is_in_frame = false;
    return !fails();
}

static inline bool read_texture(tw_backend *self, tw_gpu_texture texture, tw_pixels *pixels) {
    assert_true(!gpu.is_in_frame && texture.format == TW_GPU_DISPLAY);
    assert_readable(texture);
    if (fails())
        return false;
    *pixels = tw_pixels_make(texture.width, texture.height);
    return true;
}

static inline void destroy(tw_backend *self) {
    assert_false(gpu.is_in_frame || gpu.is_destroyed);
    assert_int_equal(gpu.alive, 0);
    free(gpu.quads);
    gpu.is_destroyed = true;
}

/// With a window of 320 by 180.
static inline tw_backend *open_recorder(void) {
    static resource window = {.is_target = true};
    memset(&gpu, 0, sizeof gpu);
    gpu.window = (tw_gpu_texture){&window, 320, 180, TW_GPU_DISPLAY};
    gpu.backend = (tw_backend){.has_window = true,
                               .destroy = destroy,
                               .make_texture = make_texture,
                               .map_texture = map_texture,
                               .free_texture = free_texture,
                               .map_buffer = map_buffer,
                               .free_buffer = free_buffer,
                               .make_pipeline = make_pipeline,
                               .begin_frame = begin_frame,
                               .upload_buffer = upload_buffer,
                               .begin_pass = begin_pass,
                               .draw = record_draw,
                               .end_frame = end_frame,
                               .read_texture = read_texture};
    return &gpu.backend;
}
