// Opens and closes the back end, fills its table, and sets up each context that it is given: the
// first, and any that takes the place of a lost one.
#include "host/render/gl/internal.h"

#include <assert.h>

// OpenGL ES can sample floats, but it takes extensions to draw into them.
static tw_gpu_format find_finest_format(tw_gl_context *context) {
    if (!context->is_es)
        return TW_GPU_RGBA32F;
    if (context->has_extension(context, "EXT_color_buffer_float"))
        return context->has_extension(context, "EXT_float_blend") &&
                       context->has_extension(context, "OES_texture_float_linear")
                   ? TW_GPU_RGBA32F
                   : TW_GPU_RGBA16F;
    return context->has_extension(context, "EXT_color_buffer_half_float") ? TW_GPU_RGBA16F
                                                                          : TW_GPU_DISPLAY;
}

static GLuint make_sampler(const tw_gl_functions *gl, GLint filter, GLint wrap) {
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    return sampler;
}

static void set_up(tw_gl_device *device) {
    tw_gl_context *context = device->context;
    const tw_gl_functions *gl = device->gl;
    device->state = (tw_gl_state){0};
    // One that is lost again at once gives no answer, and no texture may be refused for that.
    GLint side = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    device->max_texture_side = side > 0 ? side : INT32_MAX;
    device->finest_format = find_finest_format(context);
    device->samplers[TW_GPU_LINEAR_CLAMPED] = make_sampler(gl, GL_LINEAR, GL_CLAMP_TO_EDGE);
    device->samplers[TW_GPU_NEAREST_REPEATING] = make_sampler(gl, GL_NEAREST, GL_REPEAT);
    gl->GenVertexArrays(1, &device->instance_array);
    gl->GenVertexArrays(1, &device->empty_array);
    gl->Disable(GL_DITHER);
    gl->Enable(GL_SCISSOR_TEST);
    if (context->set_vsync)
        context->set_vsync(context, !device->no_vsync);
}

bool tw_gl_is_lost(tw_gl_device *device) {
    device->backend.is_lost = device->context->is_lost(device->context);
    if (device->backend.is_lost)
        tw_fail(&device->backend.error, "its context was lost");
    return device->backend.is_lost;
}

bool tw_gl_enter(tw_gl_device *device) {
    assert(!device->is_in_frame);
    tw_gl_context *context = device->context;
    device->backend.is_lost = false;
    if (!context->enter(context, &device->backend.error))
        return false;
    if (!tw_gl_is_lost(device))
        return true;
    tw_gl_forget_resources(device);
    if (context->restore(context)) {
        device->backend.renewals++;
        set_up(device);
    }
    tw_gl_leave(device);
    return false;
}

void tw_gl_leave(const tw_gl_device *device) {
    if (device->context->leave)
        device->context->leave(device->context);
}

static void set_vsync(tw_backend *backend, bool on) {
    tw_gl_device *device = (tw_gl_device *)backend;
    device->no_vsync = !on;
    if (device->context->set_vsync && tw_gl_enter(device)) {
        device->context->set_vsync(device->context, on);
        tw_gl_leave(device);
    }
}

static void destroy(tw_backend *backend) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(!device->is_in_frame && device->uploads.count == 0);
    if (device->window.object)
        tw_gl_free_texture(backend, device->window);
    device->context->close(device->context);
    for (uint32_t i = 0; i < device->pipelines.count; i++)
        tw_free(device->pipelines.items[i]);
    tw_free((void *)device->pipelines.items);
    tw_free(device->programs.items);
    tw_free(device->uploads.items);
    tw_free(device->freed_textures.items);
    tw_free(device->freed_framebuffers.items);
    tw_free(device->freed_buffers.items);
    tw_free(device);
}

tw_backend *tw_gl_open(tw_gl_context *context, tw_failure *failure) {
    if (!context)
        return NULL;
    if (!context->enter(context, failure)) {
        context->close(context);
        return NULL;
    }
    tw_gl_device *device = TW_NEW(tw_gl_device);
    device->context = context;
    device->gl = &context->gl;
    device->backend = (tw_backend){
        .has_window = context->window_area != NULL,
        .destroy = destroy,
        .set_vsync = set_vsync,
        .make_texture = tw_gl_make_texture,
        .map_texture = tw_gl_map_texture,
        .free_texture = tw_gl_free_texture,
        .map_buffer = tw_gl_map_buffer,
        .free_buffer = tw_gl_free_buffer,
        .make_pipeline = tw_gl_make_pipeline,
        .begin_frame = tw_gl_begin_frame,
        .upload_buffer = tw_gl_upload_buffer,
        .begin_pass = tw_gl_begin_pass,
        .draw = tw_gl_draw,
        .end_frame = tw_gl_end_frame,
        .read_texture = tw_gl_read_texture,
        .start_readback = tw_gl_start_readback,
        .keep_texture = tw_gl_keep_texture,
    };
    set_up(device);
    tw_gl_leave(device);
    return &device->backend;
}
