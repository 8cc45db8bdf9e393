// Textures and vertex buffers. The CPU fills memory of its own, which a frame hands to GL.
#include "host/render/gl/internal.h"

#include <assert.h>

// ---- Between frames, with no GL ----------------------------------------------------------------

tw_gpu_texture tw_gl_make_texture(tw_backend *backend, int width, int height, tw_gpu_format format,
                                  bool is_target) {
    const tw_gl_device *device = (tw_gl_device *)backend;
    if (width > device->max_texture_side || height > device->max_texture_side) {
        tw_fail(&backend->error, "a texture of %d by %d pixels is over its limit of %d a side",
                width, height, device->max_texture_side);
        return (tw_gpu_texture){0};
    }
    tw_gl_texture *own = TW_NEW(tw_gl_texture);
    *own = (tw_gl_texture){width, height, format, .is_target = is_target};
    return (tw_gpu_texture){own, width, height, format};
}

uint8_t *tw_gl_map_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixel_rect part) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(part.x >= 0 && part.x + part.width <= texture.width);
    assert(part.y >= 0 && part.y + part.height <= texture.height);
    uint8_t *rgba = tw_try_alloc((size_t)part.width * (size_t)part.height, 4);
    if (rgba)
        *TW_PUSH(device->uploads) = (tw_gl_upload){texture.object, part, rgba};
    else
        tw_fail(&backend->error, "no memory for %d by %d pixels", part.width, part.height);
    return rgba;
}

void tw_gl_free_texture(tw_backend *backend, tw_gpu_texture texture) {
    tw_gl_device *device = (tw_gl_device *)backend;
    tw_gl_texture *own = texture.object;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < device->uploads.count; i++) {
        if (device->uploads.items[i].texture == own)
            tw_free(device->uploads.items[i].rgba);
        else
            device->uploads.items[kept++] = device->uploads.items[i];
    }
    device->uploads.count = kept;
    if (tw_gl_is_live(device, own->texture)) {
        *TW_PUSH(device->freed_textures) = own->texture.name;
        if (own->is_target)
            *TW_PUSH(device->freed_framebuffers) = own->framebuffer;
    }
    tw_free(own->copy);
    tw_free(own);
}

void *tw_gl_map_buffer(tw_backend *backend, tw_gpu_buffer *buffer) {
    tw_gl_buffer *own = buffer->object;
    if (own)
        return own->staging;
    uint8_t *staging = tw_try_alloc(buffer->size, 1);
    if (!staging) {
        tw_fail(&backend->error, "no memory for %u bytes of quads", buffer->size);
        return NULL;
    }
    buffer->object = own = TW_NEW(tw_gl_buffer);
    own->staging = staging;
    return staging;
}

void tw_gl_free_buffer(tw_backend *backend, tw_gpu_buffer buffer) {
    tw_gl_device *device = (tw_gl_device *)backend;
    tw_gl_buffer *own = buffer.object;
    if (tw_gl_is_live(device, own->buffer))
        *TW_PUSH(device->freed_buffers) = own->buffer.name;
    tw_free(own->staging);
    tw_free(own);
}

void tw_gl_forget_resources(tw_gl_device *device) {
    for (uint32_t i = 0; i < device->uploads.count; i++)
        tw_free(device->uploads.items[i].rgba);
    device->uploads.count = 0;
    device->freed_textures.count = 0;
    device->freed_framebuffers.count = 0;
    device->freed_buffers.count = 0;
}

// ---- With the context --------------------------------------------------------------------------

void tw_gl_bind_framebuffer(tw_gl_device *device, GLuint framebuffer) {
    if (device->state.framebuffer != framebuffer)
        device->gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    device->state.framebuffer = framebuffer;
}

void tw_gl_bind_buffer(tw_gl_device *device, GLuint buffer) {
    if (device->state.buffer != buffer)
        device->gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    device->state.buffer = buffer;
}

// Afterwards it is also the texture that GL's calls change.
static void select_texture(tw_gl_device *device, GLuint unit, GLuint texture) {
    tw_gl_state *state = &device->state;
    if (state->unit != unit)
        device->gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (state->textures[unit] != texture)
        device->gl->BindTexture(GL_TEXTURE_2D, texture);
    state->unit = unit;
    state->textures[unit] = texture;
}

static void make_objects(tw_gl_device *device, GLuint unit, tw_gl_texture *own) {
    static const struct {
        GLint format;
        GLenum type;
    } storage[] = {[TW_GPU_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE},
                   [TW_GPU_DISPLAY] = {GL_RGBA8, GL_UNSIGNED_BYTE},
                   [TW_GPU_RGBA16F] = {GL_RGBA16F, GL_HALF_FLOAT},
                   [TW_GPU_RGBA32F] = {GL_RGBA32F, GL_FLOAT}};
    const tw_gl_functions *gl = device->gl;
    tw_gpu_format format =
        own->format < device->finest_format ? own->format : device->finest_format;
    own->texture.renewals = device->backend.renewals;
    gl->GenTextures(1, &own->texture.name);
    select_texture(device, unit, own->texture.name);
    // Samplers do the filtering, but some drivers go by this when they look for missing mipmaps.
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, storage[format].format, own->width, own->height, 0, GL_RGBA,
                   storage[format].type, own->is_kept ? own->copy : NULL);
    if (!own->is_target)
        return;
    GLuint previous = device->state.framebuffer;
    gl->GenFramebuffers(1, &own->framebuffer);
    tw_gl_bind_framebuffer(device, own->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, own->texture.name,
                             0);
    tw_gl_bind_framebuffer(device, previous); // A pass may be under way.
}

void tw_gl_bind_texture(tw_gl_device *device, GLuint unit, tw_gl_texture *texture) {
    if (!tw_gl_is_live(device, texture->texture))
        make_objects(device, unit, texture);
    else if (device->state.textures[unit] != texture->texture.name)
        select_texture(device, unit, texture->texture.name);
}

void tw_gl_bind_target(tw_gl_device *device, tw_gl_texture *target) {
    assert(target->is_target);
    if (!tw_gl_is_live(device, target->texture))
        make_objects(device, 0, target);
    tw_gl_bind_framebuffer(device, target->framebuffer);
}

// GL unbinds what it deletes, and may use the name again.
static void unbind(GLuint *binding, const tw_gl_names *deleted) {
    for (uint32_t i = 0; i < deleted->count; i++)
        if (*binding == deleted->items[i])
            *binding = 0;
}

static void delete_all(void(TW_GL_CALL *delete_names)(GLsizei, const GLuint *),
                       const tw_gl_names *names) {
    if (names->count > 0)
        delete_names((GLsizei)names->count, names->items);
}

void tw_gl_flush_resources(tw_gl_device *device) {
    const tw_gl_functions *gl = device->gl;
    tw_gl_state *state = &device->state;
    delete_all(gl->DeleteFramebuffers, &device->freed_framebuffers);
    delete_all(gl->DeleteTextures, &device->freed_textures);
    delete_all(gl->DeleteBuffers, &device->freed_buffers);
    unbind(&state->framebuffer, &device->freed_framebuffers);
    for (int i = 0; i < TW_GPU_MAX_TEXTURES; i++)
        unbind(&state->textures[i], &device->freed_textures);
    unbind(&state->buffer, &device->freed_buffers);
    unbind(&state->instances, &device->freed_buffers);

    for (uint32_t i = 0; i < device->uploads.count; i++) {
        const tw_gl_upload *upload = &device->uploads.items[i];
        tw_pixel_rect part = upload->part;
        tw_gl_bind_texture(device, state->unit, upload->texture);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_RGBA,
                          GL_UNSIGNED_BYTE, upload->rgba);
    }
    tw_gl_forget_resources(device);
}

void tw_gl_upload_buffer(tw_backend *backend, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                         uint32_t count) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(device->is_in_frame);
    const tw_gl_functions *gl = device->gl;
    tw_gl_buffer *own = buffer.object;
    bool is_new = !tw_gl_is_live(device, own->buffer);
    if (is_new) {
        own->buffer.renewals = backend->renewals;
        gl->GenBuffers(1, &own->buffer.name);
    }
    tw_gl_bind_buffer(device, own->buffer.name);
    // New storage saves waiting for the frames that still read the old. A browser queues the copy
    // anyway, and would fill new storage with zeros.
    if (is_new || !device->context->is_webgl)
        gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)buffer.size, NULL, GL_STREAM_DRAW);
    for (uint32_t i = 0, offset = 0; i < count; offset += ranges[i++].size)
        gl->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)ranges[i].size,
                          own->staging + ranges[i].offset);
}
