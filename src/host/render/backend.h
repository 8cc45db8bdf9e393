// What the renderer needs of a graphics API. The passes are written once over this table, and each
// API implements it in a folder of its own: sdl_gpu/ and gl/.
//
// Pixels count from the top left, in textures, in the window and in gl_FragCoord, and y points up
// in clip space. An API that differs flips its shaders' output, and its window's frame at the end.
// Colours are premultiplied. One thread calls at a time. A function that fails gives false, NULL or
// a handle with no object, and leaves the reason in `error`.
#pragma once

#include "host/os/graphics.h"
#include "sim/draw/canvas.h"
#include "sim/draw/list.h"

/// From coarse to fine. A back end that cannot draw into, blend and filter one uses a coarser.
typedef enum tw_gpu_format {
    TW_GPU_RGBA8,
    TW_GPU_DISPLAY, ///< 8 bits a channel, in the order that windows have, so that both round alike.
    TW_GPU_RGBA16F,
    TW_GPU_RGBA32F,
} tw_gpu_format;

// Handles. `object` is the back end's own, and all zeros is none.

typedef struct tw_gpu_texture {
    void *object;
    int width, height;
    tw_gpu_format format;
} tw_gpu_texture;

typedef struct tw_gpu_buffer {
    void *object;
    uint32_t size; ///< In bytes.
} tw_gpu_buffer;

typedef struct tw_gpu_pipeline {
    void *object;
    bool is_refused; ///< There is none because of its shaders, so it is no use to try again.
} tw_gpu_pipeline;

typedef struct tw_gpu_range {
    uint32_t offset, size; ///< In bytes.
} tw_gpu_range;

typedef enum tw_gpu_blend {
    TW_GPU_OVER,     ///< source + target * (1 - source alpha)
    TW_GPU_MULTIPLY, ///< target * (source + 1 - source alpha), and the target keeps its alpha
    TW_GPU_SCREEN,   ///< source + target * (1 - source)
    TW_GPU_REPLACE,
} tw_gpu_blend;

typedef struct tw_gpu_attribute {
    enum {
        TW_GPU_FLOAT2,
        TW_GPU_FLOAT4,
        TW_GPU_USHORT2, ///< Read as integers.
    } type;
    uint32_t offset; ///< In bytes.
} tw_gpu_attribute;

enum {
    TW_GPU_MAX_ATTRIBUTES = 5,
    TW_GPU_MAX_TEXTURES = 2,
};

typedef struct tw_gpu_pipeline_desc {
    const tw_shader_desc *vertex, *fragment;
    const tw_gpu_attribute *attributes; ///< Per instance, by location. A vertex has only its index.
    uint32_t attribute_count, stride;   ///< No attributes if it reads no buffer.
    uint32_t texture_count;             ///< That the fragment shader samples.
    bool has_vertex_uniforms, has_fragment_uniforms;
    tw_gpu_format format; ///< Of the target.
    tw_gpu_blend blend;
} tw_gpu_pipeline_desc;

typedef struct tw_gpu_pass {
    tw_gpu_texture target;
    tw_pixel_rect viewport;
    enum {
        TW_GPU_LOAD,
        TW_GPU_CLEAR,   ///< All of the target, whatever the viewport.
        TW_GPU_DISCARD, ///< Every pixel is about to be replaced.
    } load;
    tw_color clear;
} tw_gpu_pass;

typedef struct tw_gpu_binding {
    tw_gpu_texture texture;
    enum {
        TW_GPU_LINEAR_CLAMPED,
        TW_GPU_NEAREST_REPEATING,
    } sampler;
} tw_gpu_binding;

/// One block, laid out as std140.
typedef struct tw_gpu_uniforms {
    const void *bytes;
    uint32_t size;
} tw_gpu_uniforms;

/// Instances of a triangle strip. What the pipeline does not read is left zero.
typedef struct tw_gpu_draw {
    tw_gpu_pipeline pipeline;
    tw_gpu_binding textures[TW_GPU_MAX_TEXTURES];
    tw_gpu_uniforms vertex_uniforms, fragment_uniforms;
    tw_pixel_rect scissor; ///< Within the target.
    tw_gpu_buffer instances;
    uint32_t offset; ///< Of the first instance, in bytes.
    uint32_t vertex_count, instance_count;
} tw_gpu_draw;

// Built from the files in shaders/.
extern const tw_shader_desc tw_sprite_vert, tw_sprite_frag, tw_shape_vert, tw_shape_frag,
    tw_image_nearest_frag, tw_image_linear_frag, tw_cover_vert, tw_bright_frag, tw_blur_frag,
    tw_stretch_frag, tw_flip_frag, tw_copy_frag, tw_tone_clip_frag, tw_tone_soft_frag,
    tw_tone_reinhard_frag, tw_tone_filmic_frag;

/// The first member of a back end's own state.
typedef struct tw_backend tw_backend;
struct tw_backend {
    bool has_window;
    bool is_software; ///< It is known to draw on the CPU. Only SDL's GPU back end tells.
    tw_failure error;

    // A GPU may lose all that it holds. Until it is back, frames and readbacks fail with `is_lost`
    // set, and so does the one that finds it back, which adds to `renewals`. All handles stay good,
    // but a texture's pixels have gone unless it was kept.
    bool is_lost;
    uint32_t renewals;

    /// Waits for the GPU, and frees the pipelines. All else must have been freed.
    void (*destroy)(tw_backend *self);
    /// Only with a window, which starts with it on. It stays on where it cannot be turned off.
    void (*set_vsync)(tw_backend *self, bool on);

    // Resources. These never wait for the GPU, and may free what a frame in flight still reads.

    /// Passes draw into a target. Any other texture is RGBA8, and filled by `map_texture`.
    tw_gpu_texture (*make_texture)(tw_backend *self, int width, int height, tw_gpu_format format,
                                   bool is_target);
    /// Memory to fill, before any other call, with rows of RGBA. The next frame finds them in
    /// `part`.
    uint8_t *(*map_texture)(tw_backend *self, tw_gpu_texture texture, tw_pixel_rect part);
    void (*free_texture)(tw_backend *self, tw_gpu_texture texture);

    /// The buffer's staging memory, which may be very slow to read. It lasts until the buffer is
    /// uploaded or freed, and mapping again before that gives the same memory. A buffer that has
    /// only a size is made first.
    void *(*map_buffer)(tw_backend *self, tw_gpu_buffer *buffer);
    void (*free_buffer)(tw_backend *self, tw_gpu_buffer buffer);

    tw_gpu_pipeline (*make_pipeline)(tw_backend *self, const tw_gpu_pipeline_desc *desc);

    // A frame, whose commands run in the order of the calls.

    /// Unless `window` is NULL, waits for the window's next texture, for as long as it is hidden,
    /// and gives it for this frame; or none, as when it is minimised.
    bool (*begin_frame)(tw_backend *self, tw_gpu_texture *window);
    /// Fills the buffer with these ranges of its staging memory, end to end.
    void (*upload_buffer)(tw_backend *self, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                          uint32_t count);
    /// The pass lasts until the frame's next command that is not a draw.
    void (*begin_pass)(tw_backend *self, const tw_gpu_pass *pass);
    void (*draw)(tw_backend *self, const tw_gpu_draw *draw);
    /// Submits the frame, and presents it if it has the window's texture.
    bool (*end_frame)(tw_backend *self, bool waits_for_gpu);

    // Between frames, what those so far have drawn into a TW_GPU_DISPLAY texture, as straight RGBA.

    bool (*read_texture)(tw_backend *self, tw_gpu_texture texture, tw_pixels *pixels);
    /// It should not wait. But an API that only one thread may call reads the pixels at once.
    tw_readback *(*start_readback)(tw_backend *self, tw_gpu_texture texture);
    /// Has it outlast a lost GPU, until it is drawn into again. NULL if none is ever brought back.
    bool (*keep_texture)(tw_backend *self, tw_gpu_texture texture);
};

/// For back ends: turns premultiplied RGBA into straight.
void tw_unpremultiply(const tw_pixels *pixels);

/// For a desktop's back ends: whether TICKWORK_GPU_DEBUG asks for the driver's complaints.
bool tw_gpu_is_debugged(void);

/// For a desktop's back ends: whether a Vulkan device or GL renderer of this name draws on the CPU.
bool tw_gpu_name_is_software(const char *name);

/// `window` may be NULL, and must otherwise outlive the back end. NULL if no GPU is usable.
tw_backend *tw_sdl_gpu_open(tw_native_window *window, tw_failure *failure);
