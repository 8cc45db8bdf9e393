// A batcher collects the quads of one space, world or screen, and turns them into batches. Each
// quad goes straight into its layer, so nothing is sorted afterwards, and most are written where
// the GPU will find them. A layer is a list of chunks, for memory, and a list of runs, for draw
// state.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "sim/draw/view.h"

/// Neighbouring quads of a layer that can share a draw call.
typedef struct tw_quad_run {
    tw_draw_state state;
    uint32_t count;
    bool has_shapes, has_rotation;
    struct tw_quad_run *next; ///< Among those that are closed.
} tw_quad_run;

typedef struct tw_layer {
    int number;
    tw_quad *next, *end; ///< What is free of the last chunk, whose count is set when it is closed.
    tw_quad_run run;     ///< The one that is growing.
    tw_quad_chunk *first_chunk, *last_chunk;
    tw_quad_run *first_closed, *last_closed;
} tw_layer;

/// The parts of a list that batchers add to.
typedef struct tw_list_builder {
    tw_quad_chunk *first_chunk, *last_chunk;
    uint32_t quad_count;
    TW_ARRAY(tw_batch) batches;
} tw_list_builder;

/// All zeros but for `arena` and `mapped` is empty.
typedef struct tw_batcher {
    tw_arena *arena;
    tw_mapped_quads *mapped;
    TW_ARRAY(tw_viewer) viewers; ///< In their order.
    tw_bounds bounds;            ///< Around all that they see.
    float scale;                 ///< Pixels to a unit, for the viewer that is closest.
    uint32_t only_viewer;        ///< The isolated one of several, counted from 1; or 0.
    bool has_moving_viewer;      ///< Some viewer moved in the last step.
    TW_ARRAY(tw_layer *) layers;
    tw_map layer_places;  ///< From the hash of a number to its place in `layers`.
    tw_layer *recent[64]; ///< By the low bits of the number.
} tw_batcher;

void tw_batcher_free(tw_batcher *batcher);

/// Viewers are drawn in the order in which they are added.
void tw_batcher_add_viewer(tw_batcher *batcher, const tw_viewer *viewer);

/// Gives `batcher` the world's cameras from the lowest up, or the screen if it has none.
void tw_add_cameras(tw_batcher *batcher, const tw_world *world);

/// The batcher of the world that is being drawn, whose viewers are those cameras.
tw_batcher *tw_world_batcher(void);

typedef struct tw_saved_viewers {
    tw_viewer *viewers;
    uint32_t count;
    tw_bounds bounds;
} tw_saved_viewers;

/// Leaves the batcher with one viewer until the rest are restored, for drawing what each sees in a
/// different place. The quads must have a shading from `tw_canvas_shading`, which hides them from
/// the others.
tw_saved_viewers tw_batcher_isolate_viewer(tw_batcher *batcher, uint32_t index);
void tw_batcher_restore_viewers(tw_batcher *batcher, tw_saved_viewers all);

/// `tw_viewer_unsnap`, by the viewer of that layer whose own motion is most like this.
tw_vec2 tw_batcher_choose_unsnap(const tw_batcher *batcher, int layer, tw_vec2 motion);

/// Where to draw what moved by `motion` in the last step, so that it holds still on the screen if
/// it keeps up with a moving camera. See view.h.
static inline tw_transform tw_batcher_unsnap(const tw_batcher *batcher, int layer, tw_transform at,
                                             tw_vec2 motion) {
    if (batcher->has_moving_viewer)
        at.position =
            tw_vec2_add(at.position, batcher->viewers.count == 1
                                         ? tw_viewer_unsnap(batcher->viewers.items, motion)
                                         : tw_batcher_choose_unsnap(batcher, layer, motion));
    return at;
}

/// Adds the batcher's draw calls to `list`, for each viewer, and leaves the batcher empty. An
/// opaque background hides the viewers beneath it, even if it is not drawn.
void tw_batcher_flush(tw_batcher *batcher, bool draws_backgrounds, tw_list_builder *list);

/// Adds a draw call of one quad that covers the pixels of `area`.
void tw_list_cover(tw_list_builder *list, tw_arena *arena, tw_pixel_rect area, tw_draw_state state,
                   tw_color color);

/// Makes `state` serve for `other` too, if one draw call can do both.
bool tw_merge_state(tw_draw_state *state, const tw_draw_state *other);

/// Ends a layer's last run and chunk, so that it can be read.
void tw_batcher_close_layer(tw_batcher *batcher, tw_layer *layer);

// The slow paths of `tw_batcher_add`.
tw_layer *tw_batcher_find_layer(tw_batcher *batcher, int number);
void tw_batcher_change_state(tw_batcher *batcher, tw_layer *layer, tw_draw_state state);
void tw_batcher_add_chunk(tw_batcher *batcher, tw_layer *layer);

/// The upright box around a quad, taken as a parallelogram.
static inline tw_bounds tw_quad_bounds(const tw_quad *quad) {
    tw_vec2 d = tw_vec2_add(quad->b, tw_vec2_sub(quad->c, quad->a));
    return (tw_bounds){
        {tw_min(tw_min(d.x, quad->a.x), tw_min(quad->b.x, quad->c.x)),
         tw_min(tw_min(d.y, quad->a.y), tw_min(quad->b.y, quad->c.y))},
        {tw_max(tw_max(d.x, quad->a.x), tw_max(quad->b.x, quad->c.x)),
         tw_max(tw_max(d.y, quad->a.y), tw_max(quad->b.y, quad->c.y))},
    };
}

/// Whether any viewer may see something within `bounds`. False if they hold a NaN.
static inline bool tw_batcher_sees(const tw_batcher *batcher, tw_bounds bounds) {
    if (!tw_bounds_overlap(bounds, batcher->bounds))
        return false;
    if (batcher->viewers.count == 1)
        return true;
    for (uint32_t i = 0; i < batcher->viewers.count; i++)
        if (tw_bounds_overlap(bounds, batcher->viewers.items[i].bounds))
            return true;
    return false;
}

/// A quick test, which compares shadings only by their addresses.
static inline bool tw_same_state(const tw_draw_state *a, const tw_draw_state *b) {
    // Given ==, GCC reads two fields at once, and stalls on the two writes that just made them.
    uint32_t changes = (a->source.kind ^ b->source.kind) | (a->source.index ^ b->source.index) |
                       (a->filter ^ b->filter) | (a->blend ^ b->blend);
    return changes == 0 && a->shading == b->shading;
}

/// Adds a quad to the layer with this number, over those that it has.
static inline void tw_batcher_add(tw_batcher *batcher, int number, const tw_draw_state *state,
                                  const tw_quad *quad) {
    tw_layer *layer = batcher->recent[(unsigned)number % TW_COUNT(batcher->recent)];
    if (!layer || layer->number != number)
        layer = tw_batcher_find_layer(batcher, number);
    if (!tw_same_state(&layer->run.state, state))
        tw_batcher_change_state(batcher, layer, *state);
    layer->run.count++;
    if (layer->next == layer->end)
        tw_batcher_add_chunk(batcher, layer);
    *layer->next++ = *quad;
    if (quad->kind != TW_QUAD_IMAGE)
        layer->run.has_shapes = true;
    if (quad->a.y != quad->b.y || quad->a.x != quad->c.x)
        layer->run.has_rotation = true;
}

static inline tw_color tw_color_times(tw_color a, tw_color b) {
    return tw_rgba(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
}
