// The inside of a renderer, for the files of this folder. Those that return false or NULL leave the
// reason in SDL's error.
#pragma once

#include "base/memory.h"
#include "host/render/renderer.h"
#include "sim/draw/list.h"
#include "sim/draw/pages.h"

#include <SDL3/SDL.h>

struct tw_assets;
struct tw_canvas;

#define TW_HDR_FORMAT SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT
#define TW_PRECISE_FORMAT SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT
#define TW_IMAGE_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
// As windows have it. With the channels in another order, a driver may round differently.
#define TW_PICTURE_FORMAT SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM

/// All zeros is none.
typedef struct tw_surface {
    SDL_GPUTexture *texture;
    int width, height;
    SDL_GPUTextureFormat format;
} tw_surface;

typedef struct tw_gpu_image {
    tw_surface surface;
    uint32_t version;
} tw_gpu_image;

typedef struct tw_upload {
    SDL_GPUTextureTransferInfo from;
    SDL_GPUTextureRegion to;
} tw_upload;

typedef struct tw_uploads {
    TW_ARRAY(tw_upload) waiting;
    TW_ARRAY(SDL_GPUTransferBuffer *) buffers;
    uint32_t used_bytes, size_bytes; ///< Of the last buffer.
} tw_uploads;

typedef enum tw_program {
    TW_PROGRAM_SPRITE,
    TW_PROGRAM_IMAGE_NEAREST,
    TW_PROGRAM_IMAGE_LINEAR,
    TW_PROGRAM_SHAPE,
    TW_PROGRAM_MATERIAL,
    TW_PROGRAM_BRIGHT,
    TW_PROGRAM_BLUR,
    TW_PROGRAM_COPY,
    TW_PROGRAM_TONE_CLIP,
    TW_PROGRAM_TONE_SOFT,
    TW_PROGRAM_TONE_REINHARD,
    TW_PROGRAM_TONE_FILMIC,
} tw_program;

typedef struct tw_pipeline_key {
    tw_program program;
    const tw_shader_desc *material;
    SDL_GPUTextureFormat format;
    tw_blend blend;
    bool replaces; ///< No blending at all.
} tw_pipeline_key;

typedef struct tw_pipeline {
    tw_pipeline_key key;
    SDL_GPUGraphicsPipeline *pipeline;
} tw_pipeline;

/// Quads that lie together where they were written. End to end, the spans are the list's quads.
typedef struct tw_quad_span {
    uint32_t first, count;
} tw_quad_span;

typedef struct tw_gpu_batch {
    tw_batch batch;     ///< Its paint has no shading.
    tw_shading shading; ///< With no shader if there is none.
} tw_gpu_batch;

/// The renderer's copy of a draw list, which stays good whatever becomes of the game.
typedef struct tw_gpu_frame {
    tw_draw_list list; ///< With no pointers.
    TW_ARRAY(tw_quad_span) spans;
    TW_ARRAY(tw_gpu_batch) batches;
    TW_ARRAY(tw_prepass) prepasses;
    TW_ARRAY(tw_world_pass) worlds;
    int64_t uploaded_pixels;
    bool is_ready;
    bool has_overlay;
    tw_rect place; ///< Beneath the overlay, in its pixels.
} tw_gpu_frame;

enum {
    TW_BLOOM_LEVELS = 5
};

struct tw_renderer {
    SDL_GPUDevice *device;
    SDL_Window *window;
    tw_renderer *overlay;    ///< Holds another game's images, and borrows the device and samplers.
    SDL_GPUSampler *nearest; ///< It repeats. For quads, whose shaders do their own filtering.
    SDL_GPUSampler *clamped; ///< It is linear.
    TW_ARRAY(tw_pipeline) pipelines;

    const struct tw_canvas *canvas; ///< Whose images these are. Only ever compared.
    uint32_t assets_version;
    TW_ARRAY(tw_gpu_image) images;
    TW_ARRAY(tw_surface) textures;
    tw_surface pages[TW_MAX_PAGES];
    uint64_t page_changes; ///< How many of the canvas's changes they have had.
    tw_uploads uploads;

    tw_gpu_frame frame;
    SDL_GPUBuffer *quads;
    SDL_GPUTransferBuffer *quad_upload;
    uint32_t quad_capacity;
    bool is_lending;
    bool blends_precisely;
    tw_surface scene, shaded_scene, bloom[TW_BLOOM_LEVELS];
    tw_surface old_side, new_side; ///< Only during a transition.

    tw_surface picture; ///< For frames that do not go straight to the window.
    SDL_GPUTransferBuffer *download;
    uint32_t download_size;
};

/// Fills `failure` with what could not be done and SDL's reason, and returns false.
bool tw_gpu_fail(tw_failure *failure, const char *what);

// ---- pipelines.c -------------------------------------------------------------------------------

/// Makes the pipeline on first use.
SDL_GPUGraphicsPipeline *tw_gpu_pipeline(tw_renderer *renderer, tw_pipeline_key key);

// ---- textures.c --------------------------------------------------------------------------------

/// Makes `surface` a target of this size and format, unless it is one. Its contents are then lost.
bool tw_surface_fit(tw_renderer *renderer, tw_surface *surface, int width, int height,
                    SDL_GPUTextureFormat format);

/// The same, in the format that a scene or a pre-pass is blended in.
bool tw_surface_fit_scene(tw_renderer *renderer, tw_surface *surface, int width, int height);
void tw_surface_free(tw_renderer *renderer, tw_surface *surface);

/// The surface of a canvas's texture, which may be none yet. It lasts until the next call.
tw_surface *tw_gpu_texture(tw_renderer *renderer, uint32_t index);

/// Uploads the parts of images that were edited, and frees those that were replaced or released.
void tw_gpu_refresh_images(tw_renderer *renderer, struct tw_assets *assets);
void tw_gpu_drop_all_images(tw_renderer *renderer);

/// Gives an image a texture of its own, unless it has one.
bool tw_gpu_load_image(tw_renderer *renderer, struct tw_assets *assets, uint32_t index);

/// Uploads the images that have been packed or changed, and frees the pages that are out of use.
bool tw_gpu_load_pages(tw_renderer *renderer, const struct tw_assets *assets,
                       const tw_pages *pages);

// ---- quads.c -----------------------------------------------------------------------------------

/// Lends the canvas the buffer that the next picture's quads will be sent from.
void tw_gpu_lend_quads(tw_renderer *renderer, struct tw_canvas *canvas);

/// Ends the loan, and copies the quads that were written elsewhere. `list` is NULL if there was no
/// picture.
bool tw_gpu_gather_quads(tw_renderer *renderer, struct tw_canvas *canvas, const tw_draw_list *list);
void tw_gpu_send_quads(const tw_renderer *renderer, SDL_GPUCommandBuffer *commands);

// ---- uploads.c ---------------------------------------------------------------------------------

/// Copies `part` of the image, to be sent to (x, y) of `texture`. Up to its own size beyond each
/// edge, the image repeats.
bool tw_gpu_upload(tw_renderer *renderer, const tw_image_data *image, tw_pixel_rect part,
                   SDL_GPUTexture *texture, int x, int y);
void tw_gpu_send_uploads(tw_renderer *renderer, SDL_GPUCommandBuffer *commands);

/// These send nothing: to a texture that is about to be freed, and to any.
void tw_gpu_cancel_uploads(tw_renderer *renderer, const SDL_GPUTexture *texture);
void tw_gpu_clear_uploads(tw_renderer *renderer);

// ---- passes.c and bloom.c ----------------------------------------------------------------------

/// Draws the prepared frame into `output`, which is of its size.
bool tw_gpu_draw_frame(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_surface *output);

/// Draws only its screen space, over what `output` holds.
bool tw_gpu_draw_over(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                      const tw_surface *output);

/// Leaves the blurred light of `scene` that is above `threshold` in the first level of the bloom.
bool tw_gpu_draw_bloom(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_surface *scene, float threshold);
