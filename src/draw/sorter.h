// Puts sprites in the order in which they are drawn: plain ones by age, and then `y_sort` ones from
// the top down, with ties by age. Equal keys keep the order in which they were added.
#pragma once

#include "draw/easel.h"

/// A sprite that waits for its place.
typedef struct tw_sorted_sprite {
    tw_quad quad;
    int layer;
    tw_paint paint;
} tw_sorted_sprite;

typedef struct tw_sort_key {
    uint32_t key, index;
} tw_sort_key;

/// All zeros is empty.
typedef struct tw_sorter {
    uint32_t count; ///< Of each array.
    TW_ARRAY(tw_sorted_sprite) sprites;
    TW_ARRAY(uint32_t) heights;
    TW_ARRAY(tw_sort_key) keys;
} tw_sorter;

enum {
    TW_NO_HEIGHT = 0 ///< That of a plain sprite.
};

/// An integer that orders as `y` does, and is never `TW_NO_HEIGHT`.
uint32_t tw_sort_height(float y);

/// Makes room for `count` more sprites.
void tw_sorter_expect(tw_sorter *sorter, uint32_t count);

/// The next sprite, for the caller to fill and then perhaps to keep. There must be room for it.
static inline tw_sorted_sprite *tw_sorter_next(const tw_sorter *sorter) {
    return &sorter->sprites.items[sorter->count];
}

static inline void tw_sorter_keep(tw_sorter *sorter, uint32_t height, uint32_t birth) {
    uint32_t index = sorter->count++;
    sorter->keys.items[index] = (tw_sort_key){birth, index};
    sorter->heights.items[index] = height;
}

/// Moves all of its sprites to `easel`.
void tw_sorter_flush(tw_sorter *sorter, tw_easel *easel);
void tw_sorter_free(tw_sorter *sorter);
