// Which rows of a table have a cosmetic component: a bit for each row. See `tw_table`.
//
// An add or a drop shows at once through the entity's handle, but queries go on seeing the rows as
// they were until the system ends. So a system's first change keeps a copy of the bits for them.
#pragma once

#include <assert.h>
#include <tickwork/base/macros.h>

enum {
    TW_WORD_ROWS = 64
};

typedef struct tw_presence {
    struct tw_presence *next; ///< Of another optional column in the same table.
    uint32_t type;            ///< Its index in the registry.
    uint32_t count;           ///< Rows that have it.
    uint32_t visible_count;   ///< The same, before the running system.
    uint32_t word_count;
    bool is_changed; ///< By the running system.
    uint64_t *words; ///< `word_count` of them, and then as many for the copy. Unused rows are 0.
} tw_presence;

/// Rows that follow one another.
typedef struct tw_rows {
    uint32_t first, count;
} tw_rows;

static inline uint32_t tw_words_for(uint32_t row_count) {
    return (row_count + TW_WORD_ROWS - 1) / TW_WORD_ROWS;
}

static inline uint64_t tw_row_bit(uint32_t row) {
    return (uint64_t)1 << row % TW_WORD_ROWS;
}

static inline bool tw_is_present(const tw_presence *presence, uint32_t row) {
    assert(row / TW_WORD_ROWS < presence->word_count);
    return presence->words[row / TW_WORD_ROWS] & tw_row_bit(row);
}

static inline void tw_presence_set(tw_presence *presence, uint32_t row) {
    assert(!tw_is_present(presence, row));
    presence->words[row / TW_WORD_ROWS] |= tw_row_bit(row);
    presence->count++;
}

static inline void tw_presence_clear(tw_presence *presence, uint32_t row) {
    assert(tw_is_present(presence, row));
    presence->words[row / TW_WORD_ROWS] &= ~tw_row_bit(row);
    presence->count--;
}

/// The same for many rows, each of which must have been the other way.
void tw_presence_set_rows(tw_presence *presence, tw_rows rows);
void tw_presence_clear_rows(tw_presence *presence, tw_rows rows);

/// The first stretch of rows that have it, from `first` up to `end`. Its count is 0 if none do.
tw_rows tw_presence_next_rows(const tw_presence *presence, uint32_t first, uint32_t end);

/// The bits that queries see. Those of rows that the running system has spawned mean nothing.
static inline const uint64_t *tw_visible_words(const tw_presence *presence) {
    return presence->words + (presence->is_changed ? presence->word_count : 0);
}

/// Call it before a system changes a row that queries see.
void tw_presence_keep_visible(tw_presence *presence);

/// Gives it room for this many rows, which must include all that have it.
void tw_presence_resize(tw_presence *presence, uint32_t row_count);
