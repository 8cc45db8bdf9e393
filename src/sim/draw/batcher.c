// How a batcher grows: its viewers, its layers and their chunks and runs. batches.c empties it.
#include "sim/draw/batcher.h"

#include "base/hash.h"
#include "base/math/integers.h"

#include <assert.h>

enum {
    FIRST_CHUNK_QUADS = 8,
    MIN_MAPPED_QUADS = 512,
    MAX_CHUNK_QUADS = 4096,
};

void tw_batcher_free(tw_batcher *batcher) {
    tw_free(batcher->viewers.items);
    tw_map_free(&batcher->layer_places);
    tw_free((void *)batcher->layers.items);
}

void tw_batcher_add_viewer(tw_batcher *batcher, const tw_viewer *viewer) {
    assert(batcher->layers.count == 0); // Quads are culled as they are added.
    float scale = tw_length(viewer->view.x_axis_px);
    if (batcher->viewers.count == 0) {
        batcher->bounds = viewer->bounds;
        batcher->scale = scale;
        batcher->has_moving_viewer = false;
    }
    batcher->has_moving_viewer |= viewer->motion.x != 0 || viewer->motion.y != 0;
    batcher->bounds = tw_bounds_union(batcher->bounds, viewer->bounds);
    batcher->scale = tw_max(batcher->scale, scale);
    *TW_PUSH(batcher->viewers) = *viewer;
}

tw_saved_viewers tw_batcher_isolate_viewer(tw_batcher *batcher, uint32_t index) {
    assert(index < batcher->viewers.count && batcher->only_viewer == 0);
    tw_saved_viewers all = {batcher->viewers.items, batcher->viewers.count, batcher->bounds};
    batcher->viewers.items += index;
    batcher->viewers.count = 1;
    batcher->bounds = all.viewers[index].bounds;
    batcher->only_viewer = all.count > 1 ? index + 1 : 0;
    return all;
}

void tw_batcher_restore_viewers(tw_batcher *batcher, tw_saved_viewers all) {
    batcher->viewers.items = all.viewers;
    batcher->viewers.count = all.count;
    batcher->bounds = all.bounds;
    batcher->only_viewer = 0;
}

static int64_t pixel_count(const tw_viewer *viewer) {
    return (int64_t)viewer->view.clip.width * viewer->view.clip.height;
}

tw_vec2 tw_batcher_choose_unsnap(const tw_batcher *batcher, int layer, tw_vec2 motion) {
    // Viewers share their quads, and half a pixel of a minimap would be a leap in the main view.
    int64_t least_pixels = 0;
    for (uint32_t i = 0; i < batcher->viewers.count; i++)
        if (pixel_count(&batcher->viewers.items[i]) / 3 > least_pixels)
            least_pixels = pixel_count(&batcher->viewers.items[i]) / 3;

    const tw_viewer *nearest = NULL;
    float least_gap = 0;
    for (uint32_t i = 0; i < batcher->viewers.count; i++) {
        const tw_viewer *viewer = &batcher->viewers.items[i];
        tw_vec2 gap = tw_vec2_sub(motion, viewer->motion);
        if (pixel_count(viewer) >= least_pixels && tw_viewer_shows(viewer, layer) &&
            (!nearest || tw_dot(gap, gap) < least_gap)) {
            nearest = viewer;
            least_gap = tw_dot(gap, gap);
        }
    }
    return nearest ? tw_viewer_unsnap(nearest, motion) : tw_xy(0, 0);
}

// Each mapped chunk costs the GPU a copy command, so small ones stay in the arena.
static tw_quad_chunk make_chunk(tw_batcher *batcher, uint32_t capacity) {
    tw_mapped_quads *mapped = batcher->mapped;
    assert(mapped->used <= mapped->capacity);
    if (capacity < MIN_MAPPED_QUADS || capacity > mapped->capacity - mapped->used)
        return (tw_quad_chunk){.quads = tw_arena_alloc(batcher->arena, capacity * sizeof(tw_quad))};
    mapped->used += capacity;
    return (tw_quad_chunk){.quads = mapped->quads + mapped->used - capacity, .is_mapped = true};
}

static void close_chunk(tw_layer *layer) {
    assert(layer->last_chunk->quads < layer->next && layer->next <= layer->end);
    layer->last_chunk->count = (uint32_t)(layer->next - layer->last_chunk->quads);
}

void tw_batcher_add_chunk(tw_batcher *batcher, tw_layer *layer) {
    assert(layer->next == layer->end);
    uint32_t capacity = FIRST_CHUNK_QUADS;
    if (layer->last_chunk) {
        close_chunk(layer);
        capacity = (uint32_t)tw_lesser(4 * (int)layer->last_chunk->count, MAX_CHUNK_QUADS);
    }
    tw_quad_chunk *chunk = tw_arena_alloc(batcher->arena, sizeof *chunk);
    *chunk = make_chunk(batcher, capacity);
    *(layer->last_chunk ? &layer->last_chunk->next : &layer->first_chunk) = chunk;
    layer->last_chunk = chunk;
    layer->next = chunk->quads;
    layer->end = layer->next + capacity;
}

tw_layer *tw_batcher_find_layer(tw_batcher *batcher, int number) {
    uint64_t key = tw_hash_bytes(&number, sizeof number, 0);
    uint32_t place = tw_map_get(&batcher->layer_places, key);
    if (place == TW_MISSING) {
        place = batcher->layers.count;
        tw_map_put(&batcher->layer_places, key, place);
        *TW_PUSH(batcher->layers) =
            tw_arena_copy(batcher->arena, &(tw_layer){.number = number}, sizeof(tw_layer));
    }
    tw_layer *layer = batcher->layers.items[place];
    batcher->recent[(unsigned)number % TW_COUNT(batcher->recent)] = layer;
    return layer;
}

static bool same_shading(const tw_shading *a, const tw_shading *b) {
    if (a == b || !a || !b)
        return a == b;
    for (int i = 0; i < TW_COUNT(a->params); i++)
        if (a->params[i] != b->params[i])
            return false;
    return a->shader == b->shader && a->clip == b->clip && a->viewer == b->viewer &&
           tw_same_source(a->second, b->second);
}

bool tw_merge_state(tw_draw_state *state, const tw_draw_state *other) {
    if (state->blend != other->blend || !same_shading(state->shading, other->shading))
        return false;
    if (state->source.kind == TW_SOURCE_NONE)
        *state = *other;
    return other->source.kind == TW_SOURCE_NONE ||
           (tw_same_source(state->source, other->source) && state->filter == other->filter);
}

static void close_run(tw_batcher *batcher, tw_layer *layer) {
    if (layer->run.count == 0)
        return;
    tw_quad_run *closed = tw_arena_copy(batcher->arena, &layer->run, sizeof *closed);
    *(layer->last_closed ? &layer->last_closed->next : &layer->first_closed) = closed;
    layer->last_closed = closed;
}

void tw_batcher_change_state(tw_batcher *batcher, tw_layer *layer, tw_draw_state state) {
    assert(state.filter != TW_FILTER_DEFAULT && state.blend == tw_batch_blend(state.blend));
    if (tw_merge_state(&layer->run.state, &state))
        return;
    close_run(batcher, layer);
    layer->run = (tw_quad_run){.state = state};
}

void tw_batcher_close_layer(tw_batcher *batcher, tw_layer *layer) {
    close_run(batcher, layer);
    close_chunk(layer);
}
