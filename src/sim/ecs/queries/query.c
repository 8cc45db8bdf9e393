// Visiting the entities that have certain components, table by table.
#include "sim/ecs/queries/matching.h"
#include <string.h>

enum {
    MANY_TABLES = 2048, ///< More than stay in the cache.
    LOOK_AHEAD = 4,
};

tw_query tw_query_make(const tw_world *world, const tw_term *terms, int term_count) {
    tw_query query = {.world_ = world, .terms_ = terms, .term_count_ = term_count};
    if (term_count > TW_MAX_TERMS) {
        tw_mistake("ecs", "a query has %d terms, and the limit is %d", term_count, TW_MAX_TERMS);
        query.next_ = UINT32_MAX;
    }
    for (const tw_term *term = terms; term < terms + term_count; term++)
        if (term->type && !term->type->is_component)
            tw_mistake("ecs",
                       "a query asks for %s, which is not described with TW_COMPONENT; events are "
                       "read with TW_READ",
                       term->type->name);
    // Only the tables of the rarest type that it requires need a look.
    for (const tw_term *term = terms; world && term < terms + term_count; term++)
        if (term->type && term->match == TW_MATCH_REQUIRED &&
            tw_store_knows(world->store, term->type) &&
            world->tables_with[term->type->index_]->count <
                world->tables_with[query.rarest_]->count)
            query.rarest_ = term->type->index_;
    return query;
}

/// Gives the table's first batch: all of its rows, unless a term covers only some.
static bool bind(tw_query *query, tw_table *table) {
    uint32_t written = 0, bound = 0, uneven = 0; // Each has a bit for a term.
    uint32_t type_count = query->world_->directory.type_count;
    for (int i = 0; i < query->term_count_; i++) {
        tw_term term = query->terms_[i];
        void *column = term.type && term.type->index_ < type_count
                           ? tw_table_data(table, term.type->index_)
                           : NULL;
        tw_coverage coverage = column ? TW_EVERY_ROW : TW_NO_ROW;
        if (column && ((table->presences && term.type->is_cosmetic) || table->may_lack_a_need))
            coverage = tw_coverage_of_term(table, term);
        if (coverage == TW_SOME_ROWS)
            uneven |= 1U << i;
        else if (term.type &&
                 term.match == (coverage == TW_NO_ROW ? TW_MATCH_REQUIRED : TW_MATCH_EXCLUDED))
            return false;
        bool is_bound = coverage != TW_NO_ROW && term.match != TW_MATCH_EXCLUDED;
        query->columns[i] = is_bound ? column : NULL;
        bound |= (uint32_t)is_bound << i;
        written |= (uint32_t)(is_bound && !term.only_reads) << i;
    }
    for (; written != 0; written &= written - 1)
        tw_note_write(table, query->terms_[__builtin_ctz(written)].type->index_);
    if (uneven != 0)
        return tw_first_run(query, table, bound, uneven);
    query->count = (int)table->visible_count;
    query->entities = table->entities;
    return true;
}

/// With very many small tables, a table, its entry in the directory and its cells would each be a
/// cache miss. Each leads to the next, so they are fetched in stages, a few turns apart.
static void prefetch(const tw_query *query, tw_table *const *coming) {
    __builtin_prefetch(coming[3 * LOOK_AHEAD]);
    const tw_table *later = coming[2 * LOOK_AHEAD];
    const tw_table *soon = coming[LOOK_AHEAD];
    if (soon->visible_count > 0)
        __builtin_prefetch(soon->entities);
    for (const tw_term *term = query->terms_; term < query->terms_ + query->term_count_; term++) {
        if (!term->type || term->type->index_ >= query->world_->directory.type_count)
            continue;
        if (later->visible_count > 0)
            __builtin_prefetch(tw_table_entry(later, term->type->index_));
        if (soon->visible_count > 0)
            __builtin_prefetch(tw_table_data(soon, term->type->index_));
    }
}

TW_NO_INLINE static bool next_table(tw_query *query) {
    const tw_table_list *tables = query->world_ ? query->world_->tables_with[query->rarest_] : NULL;
    while (tables && query->next_ < tables->count) {
        if (tables->count > MANY_TABLES && query->next_ + 3 * LOOK_AHEAD < tables->count)
            prefetch(query, tables->items + query->next_);
        tw_table *table = tables->items[query->next_++];
        if (table->visible_count == 0 || !bind(query, table))
            continue;
        // A long batch will have pushed the next table out of the cache.
        if (query->next_ < tables->count)
            __builtin_prefetch(tables->items[query->next_]);
        return true;
    }
    query->count = 0;
    return false;
}

bool tw_query_next(tw_query *query) {
    return (query->uneven_table_ && tw_next_run(query)) || next_table(query);
}

// ---- Finding one entity ------------------------------------------------------------------------

typedef struct search {
    const tw_world *world;
    const tw_type *type;
    const char *name; ///< Of a `tw_name`; or NULL to take any component.
} search;

static bool has_name(const void *value, const char *name) {
    return !name || strncmp(((const tw_name *)value)->text, name, sizeof(tw_name)) == 0;
}

static bool is_wanted(tw_entity entity, void *user) {
    const search *by = user;
    const void *value = tw_get_type(by->world, entity, by->type);
    return value && has_name(value, by->name);
}

/// Offers the rows that queries see, and that the running system has given this cosmetic component.
static tw_entity search_cosmetic_changes(const tw_table *table, uint32_t type,
                                         bool (*stops_at)(tw_entity entity, void *user),
                                         void *user) {
    const tw_presence *presence = tw_table_presence(table, type);
    for (uint32_t word = 0; presence && word < tw_words_for(table->visible_count); word++) {
        uint64_t gained = presence->words[word] & ~tw_visible_words(presence)[word];
        for (; gained != 0; gained &= gained - 1) {
            uint32_t row = word * TW_WORD_ROWS + (uint32_t)__builtin_ctzll(gained);
            if (row < table->visible_count && stops_at(table->entities[row], user))
                return table->entities[row];
        }
    }
    return (tw_entity){0};
}

tw_entity tw_search_newcomers(const tw_world *world, const tw_type *type,
                              bool (*stops_at)(tw_entity entity, void *user), void *user) {
    const tw_store *store = world->store;
    for (uint32_t i = 0; i < store->unsettled.count; i++) {
        const tw_table *table = store->unsettled.items[i];
        if (table->world != world || !tw_table_data(table, type->index_))
            continue;
        for (uint32_t row = table->visible_count; row < table->newest->count; row++) {
            tw_entity entity = tw_table_part(table, row)->entities[row];
            if (stops_at(entity, user))
                return entity;
        }
    }
    bool is_optional = tw_is_optional(type);
    for (uint32_t i = 0; is_optional && i < store->cosmetic_changes.count; i++) {
        tw_entity found =
            search_cosmetic_changes(store->cosmetic_changes.items[i], type->index_, stops_at, user);
        if (!tw_is_none(found))
            return found;
    }
    for (uint32_t i = 0; i < store->changes.count; i++) {
        const tw_pending *change = &store->changes.items[i];
        const tw_table *holder = store->tables.items[is_optional ? change->from : change->to];
        if (tw_table_data(holder, type->index_) &&
            stops_at(tw_slot_entity(store, change->slot), user))
            return tw_slot_entity(store, change->slot);
    }
    return (tw_entity){0};
}

static tw_entity find_first(const tw_world *world, const tw_type *type, const char *name) {
    tw_term term = {type, TW_MATCH_REQUIRED, true};
    for (tw_query query = tw_query_make(world, &term, 1); tw_query_next(&query);)
        for (int i = 0; i < query.count; i++) {
            const uint8_t *value = (const uint8_t *)query.columns[0] + (size_t)i * type->size;
            if (has_name(value, name) && tw_get_type(world, query.entities[i], type))
                return query.entities[i];
        }
    return world && tw_store_knows(world->store, type)
               ? tw_search_newcomers(world, type, is_wanted, &(search){world, type, name})
               : (tw_entity){0};
}

tw_entity tw_first_with_type(const tw_world *world, const tw_type *type) {
    return find_first(world, type, NULL);
}

tw_entity tw_find(const tw_world *world, const char *name) {
    bool can_be_a_name = name && strlen(name) <= sizeof(tw_name);
    return can_be_a_name ? find_first(world, TW_TYPE(tw_name), name) : (tw_entity){0};
}

void *tw_single_of_type(const tw_world *world, const tw_type *type) {
    return tw_get_type(world, tw_first_with_type(world, type), type);
}

int tw_count_with_type(const tw_world *world, const tw_type *type) {
    int count = 0;
    tw_term term = {type, TW_MATCH_REQUIRED, true};
    for (tw_query query = tw_query_make(world, &term, 1); tw_query_next(&query);)
        count += query.count;
    return count;
}

bool tw_world_has_any(const tw_world *world, uint32_t type) {
    const tw_table_list *tables = world->tables_with[type];
    for (uint32_t i = 0; i < tables->count; i++)
        if (tables->items[i]->visible_count > 0 &&
            tw_coverage_of(tables->items[i], type) != TW_NO_ROW)
            return true;
    return false;
}
