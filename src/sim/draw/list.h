// The draw list: one frame as data. It is what a canvas makes and a renderer draws: quads, the
// batches (draw calls) over them, and the passes that those belong to.
#pragma once

#include "sim/draw/canvas.h"
#include "sim/draw/pages.h"

typedef enum tw_quad_kind {
    TW_QUAD_IMAGE,    ///< `detail` is the texture coordinates of corners a and d.
    TW_QUAD_GLYPH,    ///< The same, drawn as square texels with smooth edges.
    TW_QUAD_BOX,      ///< `detail` is the corner radius, and the outline's thickness or 0 to fill.
    TW_QUAD_TRIANGLE, ///< It has no corner d. `detail` is the coverage at a, b and c.
} tw_quad_kind;

/// One instance, as the vertex shaders read it. Corners are points, not a size, so that neighbours
/// can share an edge exactly. Corner d completes the parallelogram.
///
///     a b
///     c d
typedef struct tw_quad {
    tw_vec2 a, b, c;
    float detail[4];
    tw_color color;
    uint16_t kind;
    uint16_t is_additive; ///< 1 to hide nothing of what is behind, which is additive blending.
} tw_quad;

/// The quads of a list are those of its chunks, end to end.
typedef struct tw_quad_chunk {
    struct tw_quad_chunk *next;
    tw_quad *quads;
    uint32_t count;
    bool is_mapped; ///< Its quads lie in the list's mapped memory.
} tw_quad_chunk;

/// Memory that a renderer has mapped, for large layers to be written straight into. Reading it may
/// be very slow.
typedef struct tw_mapped_quads {
    tw_quad *quads;
    uint32_t used, capacity;
} tw_mapped_quads;

typedef enum tw_source_kind {
    TW_SOURCE_NONE, ///< Shapes, which can join a draw call of any image.
    TW_SOURCE_ASSET,
    TW_SOURCE_PAGE,       ///< An atlas page.
    TW_SOURCE_TEXTURE,    ///< One that `tw_texture` names.
    TW_SOURCE_SCENE,      ///< What the world has drawn, for its look's material.
    TW_SOURCE_TRANSITION, ///< The index is a `tw_transition_role`.
} tw_source_kind;

/// What a draw call samples.
typedef struct tw_source {
    tw_source_kind kind;
    uint32_t index; ///< Of the image among the assets, or of the page or texture in the canvas.
} tw_source;

static inline bool tw_same_source(tw_source a, tw_source b) {
    return a.kind == b.kind && a.index == b.index;
}

/// The material and clip of a draw state. They are rare, and stand behind one pointer so that plain
/// sprites never compare them.
typedef struct tw_shading {
    const tw_shader_desc *shader; ///< NULL for the engine's own.
    tw_source second;             ///< The material's image.
    float params[8];
    float seconds;       ///< Of the world that is being drawn.
    const tw_rect *clip; ///< In the space of the quads, or NULL. A batch's view has it applied.
    uint32_t viewer;     ///< The only one that sees it, counted from 1; or 0 for all.
} tw_shading;

/// What quads must have in common to share a draw call.
typedef struct tw_draw_state {
    tw_source source;
    tw_filter filter;          ///< Never the default.
    tw_blend blend;            ///< Never ADD; see `tw_quad.is_additive`.
    const tw_shading *shading; ///< NULL for no material and no clip.
} tw_draw_state;

/// `blend` as a draw state holds it.
static inline tw_blend tw_batch_blend(tw_blend blend) {
    return blend == TW_BLEND_MULTIPLY || blend == TW_BLEND_SCREEN ? blend : TW_BLEND_NORMAL;
}

typedef struct tw_pixel_rect {
    int x, y, width, height;
} tw_pixel_rect;

/// A view transform and a scissor. It takes a point p to the pixel
/// `origin_px + x_axis_px * (p - origin)`, multiplying as complex numbers, which turns and scales.
typedef struct tw_view {
    tw_vec2 origin, origin_px, x_axis_px;
    tw_pixel_rect clip;
} tw_view;

/// One draw call.
typedef struct tw_batch {
    tw_view view;
    tw_draw_state state;
    uint32_t first_quad, quad_count;
    bool has_shapes;   ///< Not all of its quads are images.
    bool has_rotation; ///< Not all are upright.
} tw_batch;

typedef struct tw_batch_range {
    uint32_t first, count;
} tw_batch_range;

/// One draw system that draws into a texture, before any world.
typedef struct tw_prepass {
    uint32_t texture; ///< Its index, as a source has it.
    int width, height;
    bool clears; ///< False if an earlier pre-pass has drawn into the texture.
    tw_color clear;
    tw_batch_range batches;
} tw_prepass;

/// One world, drawn over those before it that have its role.
typedef struct tw_world_pass {
    tw_look look;
    tw_transition_role role;
    tw_batch_range scene;
    tw_batch_range post; ///< Redraws the scene through the look's material, if it has one.
    tw_batch_range ui;   ///< Screen space, after the tone map.
} tw_world_pass;

struct tw_draw_list {
    int width, height;  ///< In pixels.
    tw_pixel_rect area; ///< What is inside the bars. Views of the screen count from its corner.
    tw_source white, transparent; ///< One texel each, for batches that have nothing to sample.
    tw_batch_range transition;    ///< In a transition, puts both stacks on the screen.

    tw_assets *assets; ///< These three are what the sources refer to.
    const tw_pages *pages;
    uint32_t texture_count;

    tw_mapped_quads mapped;
    const tw_quad_chunk *chunks;
    const tw_batch *batches;
    const tw_prepass *prepasses;
    const tw_world_pass *worlds;
    uint32_t quad_count, batch_count, prepass_count, world_count;
};

/// Whether a renderer can trust the list: batches lie within the quads, passes within the batches
/// and clips within their targets, and all that is sampled or shaded with exists. If not, `failure`
/// says what is wrong. It allocates nothing. `tw_canvas_end` asserts it.
bool tw_draw_list_validate(const tw_draw_list *list, tw_failure *failure);
