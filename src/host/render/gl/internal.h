// The back end on GL: what its files share. The functions that fill the table are described in
// backend.h.
//
// Between frames it calls no GL, so a context need only be current for a frame or a readback. A
// handle holds a description, from which GL's object is made when a frame first needs it. That is
// also how everything comes back after a lost context.
//
// Textures hold their top row first, as on every back end, so GL draws all of them upside down. The
// window is given a texture too, which is flipped into it at the end.
#pragma once

#include "base/memory.h"
#include "host/render/gl/context.h"

/// The name of one of GL's objects. It means nothing once its context is lost; see `tw_gl_is_live`.
typedef struct tw_gl_name {
    GLuint name;
    uint32_t renewals; ///< The back end's, when it was made.
} tw_gl_name;

typedef struct tw_gl_texture {
    int width, height;
    tw_gpu_format format;
    bool is_target;
    tw_gl_name texture;
    GLuint framebuffer; ///< Only for a target.
    uint8_t *copy;      ///< Its pixels when it was last kept, or NULL.
    bool is_kept;       ///< It has not been drawn into since.
} tw_gl_texture;

typedef struct tw_gl_buffer {
    uint8_t *staging;
    tw_gl_name buffer;
} tw_gl_buffer;

enum {
    TW_GL_MAX_UNIFORM_FLOATS = 20
};

/// A shader's one block of uniforms, which its GLSL has as an array of vec4.
typedef struct tw_gl_uniforms {
    GLint location; ///< -1 if the shader reads none.
    float values[TW_GL_MAX_UNIFORM_FLOATS];
} tw_gl_uniforms;

/// The pipelines that have the same shaders share one.
typedef struct tw_gl_program {
    const tw_shader_desc *vertex, *fragment;
    tw_gl_name program;
    tw_gl_uniforms vertex_uniforms, fragment_uniforms;
} tw_gl_program;

typedef struct tw_gl_pipeline {
    tw_gpu_pipeline_desc desc;
    uint32_t program; ///< Its index.
} tw_gl_pipeline;

typedef struct tw_gl_upload {
    tw_gl_texture *texture;
    tw_pixel_rect part;
    uint8_t *rgba;
} tw_gl_upload;

/// What GL has been told, so that it is told only of changes: each call is costly in a browser. All
/// zeros is a new context.
typedef struct tw_gl_state {
    GLuint framebuffer, program, buffer, vertex_array;
    GLuint unit, textures[TW_GPU_MAX_TEXTURES], samplers[TW_GPU_MAX_TEXTURES];
    tw_pixel_rect viewport, scissor;
    bool blends, has_blend_factors;
    tw_gpu_blend blend_factors;
    GLuint instances; ///< The buffer that `instance_array` reads, or 0 if it must be set again.
    uint32_t instances_offset, enabled_attributes;
} tw_gl_state;

typedef TW_ARRAY(GLuint) tw_gl_names;

typedef struct tw_gl_device {
    tw_backend backend;
    tw_gl_context *context;
    const tw_gl_functions *gl;

    // These come anew with each context.
    tw_gl_state state;
    GLint max_texture_side;
    tw_gpu_format finest_format; ///< The last that it can draw into, blend and filter.
    GLuint samplers[TW_GPU_NEAREST_REPEATING + 1];
    GLuint instance_array, empty_array; ///< Vertex arrays, for draws with and without a buffer.

    TW_ARRAY(tw_gl_program) programs;
    TW_ARRAY(tw_gl_pipeline *) pipelines;

    // Waiting for the next frame.
    TW_ARRAY(tw_gl_upload) uploads;
    tw_gl_names freed_textures, freed_framebuffers, freed_buffers;

    bool is_in_frame, presents;
    bool no_vsync;
    tw_gpu_texture window; ///< What stands for it during a frame.
    tw_gpu_pipeline flip;  ///< From that into the window itself.
} tw_gl_device;

static inline bool tw_gl_is_live(const tw_gl_device *device, tw_gl_name name) {
    return name.name != 0 && name.renewals == device->backend.renewals;
}

// ---- device.c ----------------------------------------------------------------------------------

/// Makes the context current, until `tw_gl_leave`. If it has been lost this fails, even if it could
/// then be restored, as whatever the caller had in mind has gone with it.
bool tw_gl_enter(tw_gl_device *device);
void tw_gl_leave(const tw_gl_device *device);

/// If the context is lost, this also makes that the back end's error.
bool tw_gl_is_lost(tw_gl_device *device);

// ---- resources.c -------------------------------------------------------------------------------

tw_gpu_texture tw_gl_make_texture(tw_backend *backend, int width, int height, tw_gpu_format format,
                                  bool is_target);
uint8_t *tw_gl_map_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixel_rect part);
void tw_gl_free_texture(tw_backend *backend, tw_gpu_texture texture);
void *tw_gl_map_buffer(tw_backend *backend, tw_gpu_buffer *buffer);
void tw_gl_upload_buffer(tw_backend *backend, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                         uint32_t count);
void tw_gl_free_buffer(tw_backend *backend, tw_gpu_buffer buffer);

/// These two make GL's objects, if there are none yet.
void tw_gl_bind_texture(tw_gl_device *device, GLuint unit, tw_gl_texture *texture);
void tw_gl_bind_target(tw_gl_device *device, tw_gl_texture *target);

/// 0 is the window's.
void tw_gl_bind_framebuffer(tw_gl_device *device, GLuint framebuffer);
void tw_gl_bind_buffer(tw_gl_device *device, GLuint buffer);

/// Gives GL the uploads and deletions that wait; or, for a context that is lost, forgets them.
void tw_gl_flush_resources(tw_gl_device *device);
void tw_gl_forget_resources(tw_gl_device *device);

// ---- pipelines.c -------------------------------------------------------------------------------

tw_gpu_pipeline tw_gl_make_pipeline(tw_backend *backend, const tw_gpu_pipeline_desc *desc);

/// Sets the draw's program, uniforms and blending. False if its program cannot be made again.
bool tw_gl_use_pipeline(tw_gl_device *device, const tw_gpu_draw *draw);

// ---- frame.c -----------------------------------------------------------------------------------

bool tw_gl_begin_frame(tw_backend *backend, tw_gpu_texture *window);
void tw_gl_begin_pass(tw_backend *backend, const tw_gpu_pass *pass);
void tw_gl_draw(tw_backend *backend, const tw_gpu_draw *draw);
bool tw_gl_end_frame(tw_backend *backend, bool waits_for_gpu);

// ---- readback.c --------------------------------------------------------------------------------

bool tw_gl_read_texture(tw_backend *backend, tw_gpu_texture texture, tw_pixels *pixels);
tw_readback *tw_gl_start_readback(tw_backend *backend, tw_gpu_texture texture);
bool tw_gl_keep_texture(tw_backend *backend, tw_gpu_texture texture);
