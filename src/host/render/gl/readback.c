// Copies a texture back to the CPU. Only the thread that has the context can, so it is done at
// once.
#include "host/render/gl/internal.h"

#include <assert.h>

// Errors wait in GL until they are asked for, which is done only here, where it is waited for
// anyway.
static bool check_errors(tw_gl_device *device) {
    const int most_kinds = 8; // A context that is lost may report errors for ever.
    GLenum last = 0, next;
    for (int i = 0; i < most_kinds && (next = device->gl->GetError()) != 0; i++)
        last = last == GL_OUT_OF_MEMORY ? last : next;
    if (tw_gl_is_lost(device))
        return false;
    if (last == GL_OUT_OF_MEMORY)
        return tw_fail(&device->backend.error, "it ran out of memory");
    return last == 0 || tw_fail(&device->backend.error, "GL reported the error 0x%04x", last);
}

// Its premultiplied pixels. If `*rgba` is NULL this allocates it, even if it then fails.
static bool download(tw_gl_device *device, tw_gpu_texture texture, uint8_t **rgba) {
    assert(texture.format == TW_GPU_DISPLAY);
    if (!*rgba)
        *rgba = tw_try_alloc((size_t)texture.width * (size_t)texture.height, 4);
    if (!*rgba)
        return tw_fail(&device->backend.error, "no memory for %d by %d pixels", texture.width,
                       texture.height);
    if (!tw_gl_enter(device))
        return false;
    tw_gl_bind_target(device, texture.object);
    device->gl->ReadPixels(0, 0, texture.width, texture.height, GL_RGBA, GL_UNSIGNED_BYTE, *rgba);
    bool is_read = check_errors(device);
    tw_gl_leave(device);
    return is_read;
}

bool tw_gl_read_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixels *pixels) {
    uint8_t *rgba = NULL;
    if (!download((tw_gl_device *)backend, texture, &rgba)) {
        tw_free(rgba);
        return false;
    }
    *pixels = (tw_pixels){texture.width, texture.height, rgba};
    tw_unpremultiply(pixels);
    return true;
}

bool tw_gl_keep_texture(tw_backend *backend, tw_gpu_texture texture) {
    tw_gl_texture *own = texture.object;
    own->is_kept = download((tw_gl_device *)backend, texture, &own->copy);
    return own->is_kept;
}

typedef struct finished_readback {
    tw_readback readback;
    tw_pixels pixels;
} finished_readback;

static tw_pixels hand_over(tw_readback *readback) {
    finished_readback *self = (finished_readback *)readback;
    tw_pixels pixels = self->pixels;
    self->pixels = (tw_pixels){0};
    return pixels;
}

static void destroy_readback(tw_readback *readback) {
    tw_pixels_free(&((finished_readback *)readback)->pixels);
    tw_free(readback);
}

tw_readback *tw_gl_start_readback(tw_backend *backend, tw_gpu_texture texture) {
    tw_pixels pixels;
    if (!tw_gl_read_texture(backend, texture, &pixels))
        return NULL;
    finished_readback *self = TW_NEW(finished_readback);
    *self = (finished_readback){{hand_over, destroy_readback}, pixels};
    return &self->readback;
}
