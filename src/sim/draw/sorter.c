// Sorts sprites by radix: all of them by age, and then those with `y_sort` by height.
#include "sim/draw/sorter.h"

#include "sim/ecs/world.h"
#include <assert.h>
#include <string.h>

uint32_t tw_sort_height(float y) {
    uint32_t bits;
    y += 0.0f; // -0 becomes 0.
    memcpy(&bits, &y, sizeof bits);
    bits = bits >> 31 ? ~bits : bits | 0x80000000u;
    return bits == TW_NO_HEIGHT ? TW_NO_HEIGHT + 1 : bits; // Only a NaN could be.
}

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    CACHE_LINE = 64,
};

_Static_assert(sizeof(tw_queued_quad) == CACHE_LINE, "a quad must fill one cache line");

void tw_sorter_grow(tw_sorter *sorter) {
    TW_RESERVE(sorter->heights, (size_t)sorter->count + 1);
    sorter->capacity = sorter->heights.capacity;
    TW_RESERVE(sorter->keys, 2 * (size_t)sorter->capacity); // The second half is for sorting.
    uint8_t *bytes = tw_alloc((size_t)sorter->capacity + 1, CACHE_LINE);
    void *first_line = bytes + -(uintptr_t)bytes % CACHE_LINE;
    if (sorter->count > 0)
        memcpy(first_line, sorter->quads, sorter->count * sizeof *sorter->quads);
    tw_free(sorter->allocation);
    sorter->allocation = bytes;
    sorter->quads = first_line;
}

// Stable, a digit at a time. Returns whichever of the two arrays has the result.
static tw_sort_key *sort_keys(tw_sort_key *keys, tw_sort_key *spare, uint32_t count) {
    uint32_t varying_bits = 0;
    bool is_sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        varying_bits |= keys[i - 1].key ^ keys[i].key;
        is_sorted &= keys[i - 1].key <= keys[i].key;
    }
    for (int shift = 0; shift < 32 && !is_sorted; shift += DIGIT_BITS) {
        if ((varying_bits >> shift & (DIGITS - 1)) == 0)
            continue;
        uint32_t places[DIGITS] = {0};
        for (uint32_t i = 0; i < count; i++)
            places[keys[i].key >> shift & (DIGITS - 1)]++;
        for (uint32_t digit = 0, sum = 0; digit < DIGITS; digit++) {
            uint32_t with_digit = places[digit];
            places[digit] = sum;
            sum += with_digit;
        }
        for (uint32_t i = 0; i < count; i++)
            spare[places[keys[i].key >> shift & (DIGITS - 1)]++] = keys[i];
        tw_sort_key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static void add_in_order(const tw_sorter *sorter, const tw_sort_key *keys, uint32_t count,
                         tw_batcher *batcher) {
    const uint32_t ahead = 32;
    const tw_queued_quad *quads = sorter->quads;
    for (uint32_t i = 0; i < count; i++) {
        if (i + ahead < count)
            tw_prefetch(&quads[keys[i + ahead].index], 0);
        const tw_queued_quad *next = &quads[keys[i].index];
        const tw_sprite_style *style = &sorter->styles.items[next->style];
        tw_batcher_add(batcher, style->layer, &style->state, &next->quad);
    }
}

void tw_sorter_flush(tw_sorter *sorter, tw_batcher *batcher) {
    uint32_t count = sorter->count;
    assert(2 * (size_t)count <= sorter->keys.capacity);
    if (count == 0)
        return;
    tw_sort_key *first_half = sorter->keys.items, *second_half = first_half + count;
    tw_sort_key *by_age = sort_keys(first_half, second_half, count);
    tw_sort_key *with_height = by_age == first_half ? second_half : first_half;
    uint32_t plain_count = 0, height_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t height = sorter->heights.items[by_age[i].index];
        if (height == TW_NO_HEIGHT)
            by_age[plain_count++] = by_age[i];
        else
            with_height[height_count++] = (tw_sort_key){height, by_age[i].index};
    }
    add_in_order(sorter, by_age, plain_count, batcher);
    add_in_order(sorter, sort_keys(with_height, by_age, height_count), height_count, batcher);
    sorter->count = sorter->styles.count = 0;
}

void tw_sorter_free(tw_sorter *sorter) {
    tw_free(sorter->allocation);
    tw_free(sorter->styles.items);
    tw_free(sorter->heights.items);
    tw_free(sorter->keys.items);
}

static int older_first(const tw_world *world, tw_entity a, tw_entity b) {
    uint32_t first = tw_is_alive(world, a) ? tw_birth_of(world, a) : 0;
    uint32_t second = tw_is_alive(world, b) ? tw_birth_of(world, b) : 0;
    return (first > second) - (first < second);
}

void tw_sort_by_age(const tw_world *world, tw_selection selection) {
    tw_sort_selection(world, selection, older_first);
}
