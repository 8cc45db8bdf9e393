// Puts sprites in the order in which they are drawn: plain ones by age, and then `y_sort` ones from
// the top down, with ties by age. Equal keys keep the order in which they were added.
#pragma once

#include "sim/draw/batcher.h"

/// Where a quad goes, and how it is drawn. Many sprites share one.
typedef struct tw_sprite_style {
    int layer;
    tw_draw_state state;
} tw_sprite_style;

/// Fetching these in their order is most of a sort's cost, so each fills one cache line.
typedef struct tw_queued_quad {
    tw_quad quad;
    uint32_t style;
} tw_queued_quad;

typedef struct tw_sort_key {
    uint32_t key, index;
} tw_sort_key;

/// All zeros is empty.
typedef struct tw_sorter {
    uint32_t count, capacity; ///< Of quads, heights and keys.
    tw_queued_quad *quads;    ///< From the first cache line that starts in `allocation`.
    uint8_t *allocation;
    TW_ARRAY(uint32_t) heights;
    TW_ARRAY(tw_sort_key) keys;
    TW_ARRAY(tw_sprite_style) styles;
    uint32_t recent_styles[256]; ///< Guesses at places in `styles`, by a hash.
} tw_sorter;

enum {
    TW_NO_HEIGHT = 0 ///< That of a plain sprite.
};

/// An integer that orders as `y` does, and is never `TW_NO_HEIGHT`.
uint32_t tw_sort_height(float y);

void tw_sorter_grow(tw_sorter *sorter);

/// The place in `styles` of one like this, which is added unless the guess finds it.
static inline uint32_t tw_sorter_style(tw_sorter *sorter, int layer, const tw_draw_state *state) {
    uint32_t hash = (uint32_t)layer + 37 * state->source.index;
    uint32_t *guess = &sorter->recent_styles[hash % TW_COUNT(sorter->recent_styles)];
    if (*guess >= sorter->styles.count || sorter->styles.items[*guess].layer != layer ||
        !tw_same_state(&sorter->styles.items[*guess].state, state)) {
        *guess = sorter->styles.count;
        *TW_PUSH(sorter->styles) = (tw_sprite_style){layer, *state};
    }
    return *guess;
}

/// What a sprite is sorted by.
typedef struct tw_rank {
    uint32_t height, birth;
} tw_rank;

static inline void tw_sorter_add(tw_sorter *sorter, tw_rank rank, int layer,
                                 const tw_draw_state *state, const tw_quad *quad) {
    if (sorter->count == sorter->capacity)
        tw_sorter_grow(sorter);
    uint32_t index = sorter->count++;
    sorter->quads[index].quad = *quad;
    sorter->quads[index].style = tw_sorter_style(sorter, layer, state);
    sorter->keys.items[index] = (tw_sort_key){rank.birth, index};
    sorter->heights.items[index] = rank.height;
}

/// Moves all of its sprites to `batcher`.
void tw_sorter_flush(tw_sorter *sorter, tw_batcher *batcher);
void tw_sorter_free(tw_sorter *sorter);
