// The inside of a renderer, for the files of this folder. A function that returns false or NULL
// leaves the reason in the back end's `error`.
#pragma once

#include "host/render/backend.h"
#include "host/render/renderer.h"
#include "sim/assets/assets.h"

/// An asset's image that has a texture to itself.
typedef struct tw_gpu_image {
    tw_gpu_texture texture;
    uint32_t version; ///< Of the image, when it was uploaded.
} tw_gpu_image;

typedef struct tw_cached_pipeline {
    tw_gpu_pipeline_desc desc;
    tw_gpu_pipeline pipeline;
} tw_cached_pipeline;

typedef struct tw_prepared_batch {
    tw_batch batch;     ///< Its pointer to a shading is NULL.
    tw_shading shading; ///< With no shader if there is none.
} tw_prepared_batch;

/// The renderer's copy of a draw list, which stays good whatever becomes of the game.
typedef struct tw_prepared_frame {
    bool is_ready;
    int width, height;
    tw_pixel_rect area;
    tw_batch_range transition;
    TW_ARRAY(tw_gpu_range) quad_ranges; ///< In staging memory. End to end, the list's quads.
    TW_ARRAY(tw_prepared_batch) batches;
    TW_ARRAY(tw_prepass) prepasses;
    TW_ARRAY(tw_world_pass) worlds;
    tw_draw_counts counts;
    bool has_overlay;
    tw_rect place; ///< Beneath the overlay, in its pixels.
} tw_prepared_frame;

enum {
    TW_BLOOM_LEVELS = 5
};

struct tw_renderer {
    tw_backend *backend;
    tw_renderer *overlay; ///< Holds another game's images and frame, on the same back end.
    TW_ARRAY(tw_cached_pipeline) pipelines;

    const tw_canvas *canvas; ///< Whose images these are. Only ever compared.
    uint32_t assets_version;
    uint32_t renewals;                 ///< The back end's, when they were uploaded.
    TW_ARRAY(tw_gpu_image) images;     ///< By their index among the assets.
    TW_ARRAY(tw_gpu_texture) textures; ///< Those that `tw_texture` names, by the canvas's index.
    tw_gpu_texture pages[TW_MAX_PAGES];
    uint64_t page_changes; ///< How many of the canvas's changes the pages have had.

    tw_prepared_frame frame;
    tw_gpu_buffer quads;
    tw_gpu_pass pass; ///< The one that was last begun.

    bool blends_precisely;
    tw_gpu_texture scene, shaded_scene, bloom[TW_BLOOM_LEVELS];
    tw_gpu_texture stacks[TW_INCOMING + 1]; ///< By their role, and only during a transition.
    tw_gpu_texture picture;                 ///< For frames that do not go straight to the window.
};

static inline tw_pixel_rect tw_gpu_all_of(tw_gpu_texture texture) {
    return (tw_pixel_rect){0, 0, texture.width, texture.height};
}

/// Fills `failure` with what could not be done and the back end's reason, and returns false.
bool tw_gpu_fail(const tw_renderer *renderer, tw_failure *failure, const char *what);

// ---- open.c, or in a browser web/open.c --------------------------------------------------------

/// The back end that `desc` asks for. If there is none, `failure` says what to do.
tw_backend *tw_backend_open(const tw_renderer_desc *desc, tw_failure *failure);

// ---- programs.c --------------------------------------------------------------------------------

void tw_gpu_begin_pass(tw_renderer *renderer, tw_gpu_pass pass);

/// Adds a draw to the current pass, with a pipeline that is made on first use. A fragment shader
/// must always come with the same vertex shader. A pipeline that the back end refuses is logged
/// once, and is left in `draw`.
bool tw_gpu_draw_with(tw_renderer *renderer, const tw_shader_desc *vertex,
                      const tw_shader_desc *fragment, tw_gpu_blend blend, tw_gpu_draw *draw);

/// Covers the current pass's viewport with a shader that samples `first` and, unless it is none,
/// `second`.
bool tw_gpu_filter(tw_renderer *renderer, const tw_shader_desc *fragment, tw_gpu_blend blend,
                   tw_gpu_texture first, tw_gpu_texture second, tw_gpu_uniforms uniforms);

// ---- textures.c --------------------------------------------------------------------------------

/// Makes `target` one of this size and format, unless it is. Its contents are then lost.
bool tw_gpu_fit_target(tw_renderer *renderer, tw_gpu_texture *target, int width, int height,
                       tw_gpu_format format);

/// The same, in the format that a scene or a pre-pass is blended in.
bool tw_gpu_fit_hdr_target(tw_renderer *renderer, tw_gpu_texture *target, int width, int height);

/// Leaves it none. One that is none is ignored.
void tw_gpu_free_texture(tw_renderer *renderer, tw_gpu_texture *texture);

/// The canvas's texture with this index, which may be none yet. It lasts until the next call.
tw_gpu_texture *tw_gpu_named_texture(tw_renderer *renderer, uint32_t index);

/// Uploads the parts of images that were edited, and frees those that were replaced or released.
void tw_gpu_refresh_images(tw_renderer *renderer, tw_assets *assets);

/// Frees the copies of the game's images, which are uploaded again as they are needed. The second
/// also frees the textures that were drawn into.
void tw_gpu_drop_uploads(tw_renderer *renderer);
void tw_gpu_drop_all_images(tw_renderer *renderer);

/// Gives an image a texture of its own, unless it has one.
bool tw_gpu_load_image(tw_renderer *renderer, tw_assets *assets, uint32_t index);

/// Uploads the images that have been packed or changed, and frees the pages that are out of use.
bool tw_gpu_load_pages(tw_renderer *renderer, const tw_assets *assets, const tw_pages *pages);

// ---- quads.c -----------------------------------------------------------------------------------

/// The staging memory of the vertex buffer, for a canvas to write the next frame's quads into.
tw_mapped_quads tw_gpu_map_quads(tw_renderer *renderer);

/// Copies in the quads that were written elsewhere, and notes where all of them lie.
bool tw_gpu_gather_quads(tw_renderer *renderer, const tw_draw_list *list);
void tw_gpu_upload_quads(const tw_renderer *renderer);

// ---- passes.c and bloom.c, between a back end's `begin_frame` and `end_frame` ------------------

/// Draws the prepared frame into `output`, which is of its size.
bool tw_gpu_draw_frame(tw_renderer *renderer, tw_gpu_texture output);

/// The same into the renderer's `picture`.
bool tw_gpu_draw_picture(tw_renderer *renderer);

/// Draws only its screen space, over what `output` holds.
bool tw_gpu_draw_ui(tw_renderer *renderer, tw_gpu_texture output);

/// Leaves the blurred light of `scene` that is above `threshold` in the first level of the bloom.
bool tw_gpu_draw_bloom(tw_renderer *renderer, tw_gpu_texture scene, float threshold);
