// Turns a finished batcher into draw calls: its layers in order, once for each viewer.
#include "base/math/integers.h"
#include "sim/draw/batcher.h"

#include <assert.h>
#include <string.h>

static void append_chunks(tw_list_builder *list, tw_quad_chunk *first, tw_quad_chunk *last) {
    *(list->last_chunk ? &list->last_chunk->next : &list->first_chunk) = first;
    list->last_chunk = last;
}

void tw_list_cover(tw_list_builder *list, tw_arena *arena, tw_pixel_rect area, tw_draw_state state,
                   tw_color color) {
    tw_vec2 size = {(float)area.width, (float)area.height};
    tw_quad quad = {{0, 0}, {size.x, 0}, {0, size.y}, .detail = {0, 0, 1, 1}, .color = color};
    tw_quad_chunk *chunk = tw_arena_alloc(arena, sizeof *chunk);
    *chunk = (tw_quad_chunk){.quads = tw_arena_copy(arena, &quad, sizeof quad), .count = 1};
    append_chunks(list, chunk, chunk);
    *TW_PUSH(list->batches) = (tw_batch){
        .view = {.origin_px = {(float)area.x, (float)area.y}, .x_axis_px = {1, 0}, .clip = area},
        .state = state,
        .first_quad = list->quad_count++,
        .quad_count = 1,
    };
}

static tw_pixel_rect between(int left, int top, int right, int bottom) {
    return (tw_pixel_rect){left, top, right - left, bottom - top};
}

static tw_vec2 to_pixels(const tw_view *view, float x, float y) {
    tw_pixel_point point = tw_view_point(view, tw_xy(x, y));
    return tw_xy((float)point.x, (float)point.y);
}

// The view with its clip cut down to that of the shading, which may be NULL.
static tw_view clipped(tw_view view, const tw_shading *shading) {
    if (!shading || !shading->clip)
        return view;
    tw_rect rect = *shading->clip;
    tw_bounds box = tw_quad_bounds(&(tw_quad){.a = to_pixels(&view, rect.x, rect.y),
                                              .b = to_pixels(&view, rect.x + rect.width, rect.y),
                                              .c = to_pixels(&view, rect.x, rect.y + rect.height)});
    tw_pixel_rect all = view.clip;
    int left = tw_pixel_within(box.low.x, all.x, all.x + all.width);
    int top = tw_pixel_within(box.low.y, all.y, all.y + all.height);
    int right = rect.width > 0 ? tw_pixel_within(box.high.x, left, all.x + all.width) : left;
    int bottom = rect.height > 0 ? tw_pixel_within(box.high.y, top, all.y + all.height) : top;
    view.clip = between(left, top, right, bottom);
    return view;
}

// Draws what the viewer with this index sees, within `clip`.
static void add_batches(const tw_batcher *batcher, uint32_t index, tw_pixel_rect clip,
                        uint32_t first_quad, tw_list_builder *list) {
    const tw_viewer *viewer = &batcher->viewers.items[index];
    tw_view view = viewer->view;
    view.clip = clip;
    tw_batch *batch = NULL;
    for (uint32_t i = 0; i < batcher->layers.count; i++) {
        const tw_layer *layer = batcher->layers.items[i];
        bool is_seen = tw_viewer_shows(viewer, layer->number);
        for (const tw_quad_run *run = layer->first_closed; run; run = run->next) {
            const tw_shading *shading = run->state.shading;
            if (!is_seen || (shading && shading->viewer != 0 && shading->viewer != index + 1)) {
                batch = NULL;
            } else {
                if (!batch || !tw_merge_state(&batch->state, &run->state)) {
                    batch = TW_PUSH(list->batches);
                    *batch = (tw_batch){.view = clipped(view, shading),
                                        .state = run->state,
                                        .first_quad = first_quad};
                }
                batch->quad_count += run->count;
                batch->has_shapes |= run->has_shapes;
                batch->has_rotation |= run->has_rotation;
            }
            first_quad += run->count;
        }
    }
}

static tw_pixel_rect common_part(tw_pixel_rect a, tw_pixel_rect b) {
    return between(tw_greater(a.x, b.x), tw_greater(a.y, b.y),
                   tw_lesser(a.x + a.width, b.x + b.width),
                   tw_lesser(a.y + a.height, b.y + b.height));
}

static bool has_pixels(tw_pixel_rect rect) {
    return rect.width > 0 && rect.height > 0;
}

// Draws the parts of a viewer that no opaque background hides, of the viewers from `above` on.
static void add_unhidden(const tw_batcher *batcher, uint32_t index, tw_pixel_rect all,
                         uint32_t above, uint32_t first_quad, tw_list_builder *list) {
    for (; above < batcher->viewers.count; above++) {
        const tw_viewer *cover = &batcher->viewers.items[above];
        tw_pixel_rect hole = common_part(all, cover->view.clip);
        if (!(cover->background.a >= 1 && has_pixels(hole)))
            continue;
        int right = all.x + all.width, hole_bottom = hole.y + hole.height;
        const tw_pixel_rect around[] = {
            between(all.x, all.y, right, hole.y),
            between(all.x, hole.y, hole.x, hole_bottom),
            between(hole.x + hole.width, hole.y, right, hole_bottom),
            between(all.x, hole_bottom, right, all.y + all.height),
        };
        for (int i = 0; i < TW_COUNT(around); i++)
            if (has_pixels(around[i]))
                add_unhidden(batcher, index, around[i], above + 1, first_quad, list);
        return;
    }
    add_batches(batcher, index, all, first_quad, list);
}

static int lower_first(const void *a, const void *b, const void *user) {
    int first = (*(tw_layer *const *)a)->number, second = (*(tw_layer *const *)b)->number;
    (void)user;
    return (first > second) - (first < second);
}

void tw_batcher_flush(tw_batcher *batcher, bool draws_backgrounds, tw_list_builder *list) {
    assert(batcher->only_viewer == 0);
    tw_sort_bytes((void *)batcher->layers.items, (int)batcher->layers.count, sizeof(tw_layer *),
                  lower_first, NULL);
    uint32_t first_quad = list->quad_count;
    for (uint32_t i = 0; i < batcher->layers.count; i++) {
        tw_layer *layer = batcher->layers.items[i];
        tw_batcher_close_layer(batcher, layer);
        append_chunks(list, layer->first_chunk, layer->last_chunk);
        for (const tw_quad_run *run = layer->first_closed; run; run = run->next)
            list->quad_count += run->count;
    }
    for (uint32_t i = 0; i < batcher->viewers.count; i++) {
        const tw_viewer *viewer = &batcher->viewers.items[i];
        if (!draws_backgrounds) {
            add_unhidden(batcher, i, viewer->view.clip, i + 1, first_quad, list);
            continue;
        }
        if (viewer->background.a > 0)
            tw_list_cover(list, batcher->arena, viewer->view.clip,
                          (tw_draw_state){.filter = TW_FILTER_NEAREST}, viewer->background);
        add_batches(batcher, i, viewer->view.clip, first_quad, list);
    }
    batcher->viewers.count = 0;
    batcher->layers.count = 0;
    tw_map_clear(&batcher->layer_places);
    memset((void *)batcher->recent, 0, sizeof batcher->recent);
}
