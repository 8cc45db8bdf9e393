#include "sim/draw/batcher.h"

#include "base/hash.h"

enum {
    FIRST_CHUNK_QUADS = 8,
    MIN_LENT_QUADS = 512,
    MAX_CHUNK_QUADS = 4096,
};

void tw_easel_free(tw_easel *easel) {
    tw_free(easel->viewers.items);
    tw_map_free(&easel->layer_places);
    tw_free((void *)easel->layers.items);
}

void tw_easel_add_viewer(tw_easel *easel, const tw_viewer *viewer) {
    float scale = tw_length(viewer->view.turn);
    if (easel->viewers.count == 0) {
        easel->bounds = viewer->bounds;
        easel->scale = scale;
        easel->is_gliding = false;
    }
    easel->is_gliding |= viewer->motion.x != 0 || viewer->motion.y != 0;
    tw_extent *all = &easel->bounds;
    tw_extent seen = viewer->bounds;
    all->min = tw_xy(tw_min(all->min.x, seen.min.x), tw_min(all->min.y, seen.min.y));
    all->max = tw_xy(tw_max(all->max.x, seen.max.x), tw_max(all->max.y, seen.max.y));
    easel->scale = tw_max(easel->scale, scale);
    *TW_PUSH(easel->viewers) = *viewer;
}

tw_all_viewers tw_easel_narrow(tw_easel *easel, uint32_t index) {
    tw_all_viewers all = {easel->viewers.items, easel->viewers.count, easel->bounds};
    easel->viewers.items += index;
    easel->viewers.count = 1;
    easel->bounds = all.viewers[index].bounds;
    easel->only_viewer = all.count > 1 ? index + 1 : 0;
    return all;
}

void tw_easel_widen(tw_easel *easel, tw_all_viewers all) {
    easel->viewers.items = all.viewers;
    easel->viewers.count = all.count;
    easel->bounds = all.bounds;
    easel->only_viewer = 0;
}

static int64_t pixel_count(const tw_viewer *viewer) {
    return (int64_t)viewer->view.clip.width * viewer->view.clip.height;
}

tw_vec2 tw_easel_choose_carry(const tw_easel *easel, int layer, tw_vec2 motion) {
    // Viewers share their quads, and half a pixel of a minimap would be a leap in the main view.
    int64_t least_pixels = 0;
    for (uint32_t i = 0; i < easel->viewers.count; i++)
        if (pixel_count(&easel->viewers.items[i]) / 3 > least_pixels)
            least_pixels = pixel_count(&easel->viewers.items[i]) / 3;

    const tw_viewer *nearest = NULL;
    float least_gap = 0;
    for (uint32_t i = 0; i < easel->viewers.count; i++) {
        const tw_viewer *viewer = &easel->viewers.items[i];
        tw_vec2 gap = tw_vec2_sub(motion, viewer->motion);
        if (pixel_count(viewer) >= least_pixels && tw_viewer_shows(viewer, layer) &&
            (!nearest || tw_dot(gap, gap) < least_gap)) {
            nearest = viewer;
            least_gap = tw_dot(gap, gap);
        }
    }
    return nearest ? tw_viewer_carry(nearest, motion) : tw_xy(0, 0);
}

tw_chunk *tw_chunk_make(tw_arena *arena, uint32_t capacity) {
    tw_chunk *chunk = tw_arena_alloc(arena, sizeof *chunk);
    *chunk = (tw_chunk){.quads = tw_arena_alloc(arena, capacity * sizeof(tw_quad))};
    return chunk;
}

static tw_chunk *borrow_chunk(tw_easel *easel, uint32_t capacity) {
    tw_quad_room *room = easel->room;
    if (capacity < MIN_LENT_QUADS || capacity > room->capacity - room->used)
        return tw_chunk_make(easel->arena, capacity);
    tw_chunk *chunk = tw_arena_alloc(easel->arena, sizeof *chunk);
    *chunk = (tw_chunk){.quads = room->quads + room->used, .is_lent = true};
    room->used += capacity;
    return chunk;
}

static void close_chunk(tw_layer *layer) {
    layer->last_chunk->count = (uint32_t)(layer->next - layer->last_chunk->quads);
}

// Each lent chunk costs the GPU a command. So they grow, and the small ones are not lent.
void tw_easel_add_chunk(tw_easel *easel, tw_layer *layer) {
    close_chunk(layer);
    uint32_t capacity = 4 * layer->last_chunk->count;
    capacity = capacity < MAX_CHUNK_QUADS ? capacity : MAX_CHUNK_QUADS;
    layer->last_chunk->next = borrow_chunk(easel, capacity);
    layer->last_chunk = layer->last_chunk->next;
    layer->next = layer->last_chunk->quads;
    layer->end = layer->next + capacity;
}

tw_layer *tw_easel_find_layer(tw_easel *easel, int number) {
    uint64_t key = tw_hash_bytes(&number, sizeof number, 0);
    uint32_t place = tw_map_get(&easel->layer_places, key);
    if (place == TW_MISSING) {
        tw_layer *added = tw_arena_alloc(easel->arena, sizeof *added);
        tw_chunk *chunk = tw_chunk_make(easel->arena, FIRST_CHUNK_QUADS);
        *added = (tw_layer){.number = number,
                            .next = chunk->quads,
                            .end = chunk->quads + FIRST_CHUNK_QUADS,
                            .first_chunk = chunk,
                            .last_chunk = chunk};
        place = easel->layers.count;
        tw_map_put(&easel->layer_places, key, place);
        *TW_PUSH(easel->layers) = added;
    }
    tw_layer *layer = easel->layers.items[place];
    easel->recent[(unsigned)number % TW_COUNT(easel->recent)] = layer;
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

bool tw_merge_paint(tw_paint *paint, const tw_paint *other) {
    if (paint->blend != other->blend || !same_shading(paint->shading, other->shading))
        return false;
    if (paint->source.kind == TW_SOURCE_NONE)
        *paint = *other;
    return other->source.kind == TW_SOURCE_NONE ||
           (tw_same_source(paint->source, other->source) && paint->filter == other->filter);
}

static void close_run(tw_easel *easel, tw_layer *layer) {
    if (layer->run.count == 0)
        return;
    tw_closed_run *closed = tw_arena_alloc(easel->arena, sizeof *closed);
    *closed = (tw_closed_run){.run = layer->run};
    *(layer->last_closed ? &layer->last_closed->next : &layer->first_closed) = closed;
    layer->last_closed = closed;
}

void tw_easel_change_paint(tw_easel *easel, tw_layer *layer, tw_paint paint) {
    if (tw_merge_paint(&layer->run.paint, &paint))
        return;
    close_run(easel, layer);
    layer->run = (tw_run_of_quads){.paint = paint};
}

void tw_easel_close_layer(tw_easel *easel, tw_layer *layer) {
    close_run(easel, layer);
    close_chunk(layer);
}
