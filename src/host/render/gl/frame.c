// A frame's commands, which go to GL as they come. Once its programs are linked, a frame asks GL
// nothing, as a browser would have to wait for another process to answer.
#include "host/render/gl/internal.h"

#include <assert.h>
#include <string.h>

static bool fit_window(tw_gl_device *device, tw_pixel_rect area) {
    tw_gpu_texture *window = &device->window;
    if (window->object && window->width == area.width && window->height == area.height)
        return true;
    if (window->object)
        tw_gl_free_texture(&device->backend, *window);
    *window = tw_gl_make_texture(&device->backend, area.width, area.height, TW_GPU_DISPLAY, true);
    return window->object != NULL;
}

bool tw_gl_begin_frame(tw_backend *backend, tw_gpu_texture *window) {
    tw_gl_device *device = (tw_gl_device *)backend;
    if (!tw_gl_enter(device))
        return false;
    tw_pixel_rect area =
        window ? device->context->window_area(device->context) : (tw_pixel_rect){0};
    device->presents = area.width > 0 && area.height > 0;
    if (device->presents && !fit_window(device, area)) {
        tw_gl_leave(device);
        return false;
    }
    if (window)
        *window = device->presents ? device->window : (tw_gpu_texture){0};
    device->is_in_frame = true;
    tw_gl_flush_resources(device);
    return true;
}

static void set_rect(void(TW_GL_CALL *set)(GLint, GLint, GLsizei, GLsizei), tw_pixel_rect *current,
                     tw_pixel_rect rect) {
    if (memcmp(current, &rect, sizeof rect) != 0)
        set(rect.x, rect.y, rect.width, rect.height);
    *current = rect;
}

// A phone's GPU would otherwise load pixels that are about to be replaced, so it clears those too.
static void start_drawing(tw_gl_device *device, const tw_gpu_pass *pass) {
    const tw_gl_functions *gl = device->gl;
    set_rect(gl->Viewport, &device->state.viewport, pass->viewport);
    if (pass->load == TW_GPU_LOAD || (pass->load == TW_GPU_DISCARD && !device->context->is_es))
        return;
    tw_color clear = pass->clear;
    set_rect(gl->Scissor, &device->state.scissor,
             (tw_pixel_rect){0, 0, pass->target.width, pass->target.height});
    gl->ClearBufferfv(GL_COLOR, 0, (const float[]){clear.r, clear.g, clear.b, clear.a});
}

void tw_gl_begin_pass(tw_backend *backend, const tw_gpu_pass *pass) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(device->is_in_frame);
    tw_gl_texture *target = pass->target.object;
    tw_gl_bind_target(device, target);
    target->is_kept = false;
    start_drawing(device, pass);
}

// GL 3 cannot start a draw at a later instance, so the attributes start there.
static void point_attributes(tw_gl_device *device, const tw_gpu_pipeline_desc *desc, GLuint buffer,
                             uint32_t offset) {
    const tw_gl_functions *gl = device->gl;
    tw_gl_state *state = &device->state;
    // All pipelines with attributes read one layout.
    assert(state->enabled_attributes == 0 || state->enabled_attributes == desc->attribute_count);
    for (; state->enabled_attributes < desc->attribute_count; state->enabled_attributes++) {
        gl->EnableVertexAttribArray(state->enabled_attributes);
        gl->VertexAttribDivisor(state->enabled_attributes, 1);
    }
    if (state->instances == buffer && state->instances_offset == offset)
        return;
    state->instances = buffer;
    state->instances_offset = offset;
    tw_gl_bind_buffer(device, buffer);
    for (GLuint i = 0; i < desc->attribute_count; i++) {
        tw_gpu_attribute attribute = desc->attributes[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
        const void *start = (const void *)(uintptr_t)(offset + attribute.offset);
        if (attribute.type == TW_GPU_USHORT2)
            gl->VertexAttribIPointer(i, 2, GL_UNSIGNED_SHORT, (GLsizei)desc->stride, start);
        else
            gl->VertexAttribPointer(i, attribute.type == TW_GPU_FLOAT2 ? 2 : 4, GL_FLOAT, false,
                                    (GLsizei)desc->stride, start);
    }
}

static void bind_instances(tw_gl_device *device, const tw_gpu_draw *draw) {
    const tw_gl_buffer *instances = draw->instances.object;
    GLuint array = instances ? device->instance_array : device->empty_array;
    if (device->state.vertex_array != array)
        device->gl->BindVertexArray(array);
    device->state.vertex_array = array;
    const tw_gl_pipeline *pipeline = draw->pipeline.object;
    if (instances)
        point_attributes(device, &pipeline->desc, instances->buffer.name, draw->offset);
}

void tw_gl_draw(tw_backend *backend, const tw_gpu_draw *draw) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(device->is_in_frame);
    const tw_gl_functions *gl = device->gl;
    if (draw->scissor.width < 1 || draw->scissor.height < 1 || !tw_gl_use_pipeline(device, draw))
        return;
    for (GLuint i = 0; i < TW_GPU_MAX_TEXTURES && draw->textures[i].texture.object; i++) {
        tw_gl_bind_texture(device, i, draw->textures[i].texture.object);
        GLuint sampler = device->samplers[draw->textures[i].sampler];
        if (device->state.samplers[i] != sampler)
            gl->BindSampler(i, sampler);
        device->state.samplers[i] = sampler;
    }
    set_rect(gl->Scissor, &device->state.scissor, draw->scissor);
    bind_instances(device, draw);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, (GLsizei)draw->vertex_count,
                            (GLsizei)draw->instance_count);
}

// By a draw, as a blit fails where a driver's settings force multisampling on the window.
static bool flip_into_window(tw_gl_device *device) {
    const tw_gpu_pipeline_desc desc = {&tw_cover_vert, &tw_flip_frag, .texture_count = 1,
                                       .format = TW_GPU_DISPLAY, .blend = TW_GPU_REPLACE};
    if (!device->flip.object)
        device->flip = tw_gl_make_pipeline(&device->backend, &desc);
    if (!device->flip.object)
        return false;
    tw_pixel_rect all = {0, 0, device->window.width, device->window.height};
    tw_gl_bind_framebuffer(device, 0);
    start_drawing(device, &(tw_gpu_pass){device->window, all, .load = TW_GPU_DISCARD});
    tw_gl_draw(&device->backend, &(tw_gpu_draw){
                                     .pipeline = device->flip,
                                     .textures = {{device->window, TW_GPU_NEAREST_REPEATING}},
                                     .scissor = all,
                                     .vertex_count = 3,
                                     .instance_count = 1,
                                 });
    return true;
}

static bool present(tw_gl_device *device) {
    tw_gl_context *context = device->context;
    // A swap may be the first to find that the context is lost, which the next frame sees to.
    return flip_into_window(device) &&
           (!context->swap || context->swap(context, &device->backend.error) ||
            tw_gl_is_lost(device));
}

bool tw_gl_end_frame(tw_backend *backend, bool waits_for_gpu) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(device->is_in_frame);
    bool is_shown = !device->presents || present(device);
    if (waits_for_gpu)
        device->gl->Finish();
    device->is_in_frame = false;
    tw_gl_leave(device);
    return is_shown;
}
