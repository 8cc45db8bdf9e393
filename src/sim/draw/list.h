// A picture as data: quads, the draw calls over them, and the passes that those belong to.
#pragma once

#include "sim/draw/canvas.h"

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
    uint16_t adds; ///< 1 to hide nothing of what is behind, which is additive blending.
} tw_quad;

/// The quads of a list are those of its chunks, end to end.
typedef struct tw_chunk {
    struct tw_chunk *next;
    tw_quad *quads;
    uint32_t count;
    bool is_mapped; ///< Its quads are in the room that a renderer lent.
} tw_chunk;

/// A GPU's memory, for large layers to be written straight into. Reading it may be very slow.
typedef struct tw_mapped_quads {
    tw_quad *quads;
    uint32_t used, capacity;
} tw_mapped_quads;

typedef enum tw_source_kind {
    TW_SOURCE_NONE, ///< Shapes, which can join a draw call of any image.
    TW_SOURCE_ASSET,
    TW_SOURCE_PAGE, ///< Of packed images.
    TW_SOURCE_TEXTURE,
    TW_SOURCE_SCENE,
    TW_SOURCE_TRANSITION, ///< The index is a `tw_side`.
} tw_source_kind;

/// What a draw call samples.
typedef struct tw_source {
    tw_source_kind kind;
    uint32_t index; ///< Of the image among the assets, or of the page or texture in the canvas.
} tw_source;

/// The rare parts of a paint, behind one pointer so that plain sprites never compare them.
typedef struct tw_shading {
    const tw_shader_desc *shader; ///< NULL for the engine's own.
    tw_source second;
    float params[8];
    float seconds;       ///< Of the world that is being drawn.
    const tw_rect *clip; ///< In the space of the quads, or NULL. A batch's view has it applied.
    uint32_t viewer;     ///< The only one that sees it, counted from 1; or 0 for all.
} tw_shading;

/// What quads must have in common to share a draw call.
typedef struct tw_draw_state {
    tw_source source;
    tw_filter filter;          ///< Never the default.
    tw_blend blend;            ///< Never ADD; see `tw_quad.adds`.
    const tw_shading *shading; ///< NULL for no material and no clip.
} tw_draw_state;

typedef struct tw_pixel_rect {
    int x, y, width, height;
} tw_pixel_rect;

/// Takes a point p to the pixel `origin_px + x_axis_px * (p - origin)`, as complex numbers.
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

typedef struct tw_prepass {
    uint32_t texture;
    int width, height;
    bool clears; ///< False if an earlier pre-pass has drawn into the texture.
    tw_color clear;
    tw_batch_range batches;
} tw_prepass;

/// One world.
typedef struct tw_world_pass {
    tw_look look;
    tw_side side;
    tw_batch_range scene;
    tw_batch_range post; ///< Redraws the scene through the look's material, if it has one.
    tw_batch_range ui;   ///< The interface.
} tw_world_pass;

typedef struct tw_draw_list {
    int width, height;
    tw_pixel_rect area; ///< What is inside the bars. Views of the screen count from its corner.
    tw_source white, transparent;
    tw_batch_range transition; ///< In a transition, puts the sides on the screen.

    const struct tw_pages *pages;
    tw_mapped_quads mapped;
    const tw_chunk *chunks;
    const tw_batch *batches;
    const tw_prepass *prepasses;
    const tw_world_pass *worlds;
    uint32_t quad_count, batch_count, prepass_count, world_count;
} tw_draw_list;
