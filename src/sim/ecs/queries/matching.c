// Splits a table into runs of the rows that match a query, for when a cosmetic component is on only
// some of them. It reads the presence bits a word at a time.
#include "sim/ecs/queries/matching.h"

tw_coverage tw_coverage_of(const tw_table *table, uint32_t type) {
    if (!tw_table_data(table, type))
        return TW_NO_ROW;
    const tw_presence *presence = tw_table_presence(table, type);
    if (!presence || presence->visible_count == table->visible_count)
        return TW_EVERY_ROW;
    return presence->visible_count > 0 ? TW_SOME_ROWS : TW_NO_ROW;
}

/// The hooks whose needs bear on a term, or NULL.
static const tw_hooks *needs_of(const tw_table *table, tw_term term) {
    bool heeds_needs = table->may_lack_a_need && term.match != TW_MATCH_EXCLUDED;
    return heeds_needs ? &table->world->store->types[term.type->index_].hooks : NULL;
}

tw_coverage tw_coverage_of_term(const tw_table *table, tw_term term) {
    tw_coverage coverage = tw_coverage_of(table, term.type->index_);
    const tw_hooks *hooks = needs_of(table, term);
    for (int i = 0; hooks && i < TW_COUNT(hooks->needs) && hooks->needs[i]; i++) {
        tw_coverage of_need = tw_coverage_of(table, hooks->needs[i]->index_);
        coverage = of_need < coverage ? of_need : coverage;
    }
    return coverage;
}

/// One word of the rows that have this type, which the table must have a column for.
static uint64_t bits_of(const tw_table *table, const tw_type *type, uint32_t word) {
    const tw_presence *presence = tw_table_presence(table, type->index_);
    return presence ? tw_visible_words(presence)[word] : UINT64_MAX;
}

static uint64_t bits_of_term(const tw_table *table, tw_term term, uint32_t word) {
    uint64_t bits = bits_of(table, term.type, word);
    const tw_hooks *hooks = needs_of(table, term);
    for (int i = 0; hooks && i < TW_COUNT(hooks->needs) && hooks->needs[i]; i++)
        bits &= bits_of(table, hooks->needs[i], word);
    return bits;
}

static bool has_more_words(const tw_query *query, const tw_table *table) {
    return query->word_ * TW_WORD_ROWS < table->visible_count;
}

/// Finds which rows of the next word match, and at which of them an optional term comes or goes.
static void read_word(tw_query *query, const tw_table *table) {
    uint32_t word = query->word_++;
    uint32_t rows_left = table->visible_count - word * TW_WORD_ROWS;
    query->matches_ = rows_left < TW_WORD_ROWS ? tw_row_bit(rows_left) - 1 : UINT64_MAX;
    query->edges_ = 0;
    for (uint32_t left = query->uneven_terms_; left != 0; left &= left - 1) {
        tw_term term = query->terms_[__builtin_ctz(left)];
        uint64_t bits = bits_of_term(table, term, word);
        if (term.match == TW_MATCH_REQUIRED) {
            query->matches_ &= bits;
        } else if (term.match == TW_MATCH_EXCLUDED) {
            query->matches_ &= ~bits;
        } else {
            uint64_t before = word > 0 ? bits_of_term(table, term, word - 1) : 0;
            query->edges_ |= bits ^ (bits << 1 | before >> (TW_WORD_ROWS - 1));
        }
    }
}

/// A cosmetic component is often on a few entities of very many, so this is the loop to be quick.
static void skip_empty_words(tw_query *query, const tw_table *table) {
    uint32_t last = (table->visible_count - 1) / TW_WORD_ROWS;
    for (uint32_t left = query->uneven_terms_; left != 0; left &= left - 1) {
        tw_term term = query->terms_[__builtin_ctz(left)];
        const tw_presence *presence = tw_table_presence(table, term.type->index_);
        if (!presence || term.match != TW_MATCH_REQUIRED)
            continue;
        const uint64_t *words = tw_visible_words(presence);
        uint32_t word = query->word_;
        while (word < last && words[word] == 0)
            word++;
        query->word_ = word;
    }
}

/// The row of the lowest of these bits, in the word that was read last.
static uint32_t row_of(const tw_query *query, uint64_t bits) {
    return (query->word_ - 1) * TW_WORD_ROWS + (uint32_t)__builtin_ctzll(bits);
}

static void point_at(tw_query *query, const tw_table *table, uint32_t row) {
    query->entities = table->entities + row;
    for (uint32_t left = query->bound_terms_; left != 0; left &= left - 1) {
        int i = __builtin_ctz(left);
        query->columns[i] = tw_table_cell_of(table, query->terms_[i].type, row);
    }
}

/// Takes away the columns of the optional terms that this run lacks.
TW_NO_INLINE static void hide_lacking(tw_query *query, const tw_table *table, uint32_t row) {
    for (uint32_t left = query->lacking_terms_; left != 0; left &= left - 1) {
        int i = __builtin_ctz(left);
        if (!(bits_of_term(table, query->terms_[i], row / TW_WORD_ROWS) & tw_row_bit(row)))
            query->columns[i] = NULL;
    }
}

/// The rows at which the first run of the matches cannot go on.
static uint64_t stops_of(const tw_query *query) {
    uint64_t later_rows = query->matches_ ^ -query->matches_;
    return (~query->matches_ | query->edges_) & later_rows;
}

static inline void give_run(tw_query *query, const tw_table *table, uint32_t first,
                            uint64_t stops) {
    query->count = (int)((stops != 0 ? row_of(query, stops) : table->visible_count) - first);
    query->matches_ &= stops | -stops; // From the first stop on.
    point_at(query, table, first);
    if (query->lacking_terms_ != 0)
        hide_lacking(query, table, first);
}

TW_NO_INLINE static bool next_run_across_words(tw_query *query, const tw_table *table) {
    while (query->matches_ == 0) {
        if (!has_more_words(query, table)) {
            query->uneven_table_ = NULL;
            return false;
        }
        skip_empty_words(query, table);
        read_word(query, table);
    }
    uint32_t first = row_of(query, query->matches_);
    uint64_t stops = stops_of(query);
    while (stops == 0 && has_more_words(query, table)) {
        read_word(query, table);
        stops = ~query->matches_ | query->edges_;
    }
    give_run(query, table, first, stops);
    return true;
}

/// Where runs are short, and so many, most lie within the word that was read last.
bool tw_next_run(tw_query *query) {
    uint64_t stops = stops_of(query);
    if (stops == 0)
        return next_run_across_words(query, query->uneven_table_);
    give_run(query, query->uneven_table_, row_of(query, query->matches_), stops);
    return true;
}

bool tw_first_run(tw_query *query, const tw_table *table, uint32_t bound, uint32_t uneven) {
    query->uneven_table_ = table;
    query->bound_terms_ = bound;
    query->uneven_terms_ = uneven;
    query->lacking_terms_ = 0;
    for (int i = 0; i < query->term_count_; i++)
        if (query->terms_[i].match != TW_MATCH_REQUIRED)
            query->lacking_terms_ |= bound & uneven & 1U << i;
    query->word_ = 0;
    query->matches_ = 0;
    return tw_next_run(query);
}
