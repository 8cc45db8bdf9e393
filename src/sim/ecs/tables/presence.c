// Presence bits in bulk: setting, clearing and finding stretches of rows, a word at a time.
#include "sim/ecs/tables/presence.h"

#include "base/memory.h"
#include <string.h>

static void flip_rows(uint64_t *words, tw_rows rows) {
    for (uint32_t row = rows.first, end = rows.first + rows.count; row < end;) {
        uint32_t word = row / TW_WORD_ROWS;
        uint64_t bits = ~(tw_row_bit(row) - 1);
        row = (word + 1) * TW_WORD_ROWS;
        words[word] ^= row > end ? bits & (tw_row_bit(end) - 1) : bits;
    }
}

void tw_presence_set_rows(tw_presence *presence, tw_rows rows) {
    assert(tw_words_for(rows.first + rows.count) <= presence->word_count);
    flip_rows(presence->words, rows);
    presence->count += rows.count;
}

void tw_presence_clear_rows(tw_presence *presence, tw_rows rows) {
    assert(rows.count <= presence->count);
    flip_rows(presence->words, rows);
    presence->count -= rows.count;
}

/// The first row from `row` on whose bit is unlike those of `skipped`, or else `end`.
static uint32_t skip_rows(const uint64_t *words, uint64_t skipped, uint32_t row, uint32_t end) {
    while (row < end) {
        uint64_t others = (words[row / TW_WORD_ROWS] ^ skipped) >> row % TW_WORD_ROWS;
        if (others != 0) {
            row += (uint32_t)__builtin_ctzll(others);
            break;
        }
        row += TW_WORD_ROWS - row % TW_WORD_ROWS;
    }
    return row < end ? row : end;
}

tw_rows tw_presence_next_rows(const tw_presence *presence, uint32_t first, uint32_t end) {
    first = presence->count > 0 ? skip_rows(presence->words, 0, first, end) : end;
    return (tw_rows){first, skip_rows(presence->words, UINT64_MAX, first, end) - first};
}

void tw_presence_keep_visible(tw_presence *presence) {
    if (!presence->is_changed)
        memcpy(presence->words + presence->word_count, presence->words,
               presence->word_count * sizeof *presence->words);
    presence->is_changed = true;
}

void tw_presence_resize(tw_presence *presence, uint32_t row_count) {
    uint32_t old_count = presence->word_count;
    uint32_t count = tw_words_for(row_count);
    if (count == old_count)
        return;
    uint64_t *words = TW_NEW_ARRAY(uint64_t, 2 * (size_t)count);
    size_t kept_size = (count < old_count ? count : old_count) * sizeof *words;
    memcpy(words, presence->words, kept_size);
    memcpy(words + count, presence->words + old_count, kept_size);
    tw_free(presence->words);
    presence->words = words;
    presence->word_count = count;
}
