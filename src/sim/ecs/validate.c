// Checks the store's invariants, for tests and fuzzers. A failure is a bug in the engine: neither a
// game's mistake nor a damaged save can cause one. Each check relies on those before it.
#include "sim/ecs/archetypes.h"
#include "sim/ecs/family/links.h"
#include <string.h>

typedef struct checker {
    const tw_store *store;
    tw_failure *failure;
    // What the tables add up to.
    uint32_t table_count;
    uint64_t row_count, column_count;
    uint64_t entry_count; ///< In the directory, where overflow tables have their own.
} checker;

static bool is_table(const tw_store *store, uint32_t index) {
    return index < store->tables.count && store->tables.items[index];
}

static bool is_used(const tw_store *store, uint32_t slot) {
    return slot < store->slots.count && store->slots.items[slot].table != TW_SLOT_FREE;
}

// ---- Tables ------------------------------------------------------------------------------------

static bool counts_its_rows(const tw_presence *presence, const tw_table *table) {
    uint32_t row_count = table->newest->count, count = 0;
    if (presence->word_count < tw_words_for(table->newest->capacity))
        return false;
    for (uint32_t word = 0; word < presence->word_count; word++)
        count += (uint32_t)__builtin_popcountll(presence->words[word]);
    uint32_t end = presence->word_count * TW_WORD_ROWS;
    bool is_settled = !presence->is_changed && table->visible_count == row_count;
    return count == presence->count && tw_presence_next_rows(presence, row_count, end).count == 0 &&
           (!is_settled || presence->visible_count == count);
}

/// Whether `tw_get` would have nothing to do for any row, but find its cell.
static bool may_be_cached(const tw_table *table, tw_column column) {
    const tw_column_ *entry = tw_table_entry(table, column.type);
    return entry->cached_for == table->world->directory.number && table->newest == table &&
           entry->is_written && entry->may_hold_blocks &&
           (!column.presence || column.presence->count == table->count) &&
           (table->count == 0 || table->world->quiet_steps < TW_STEPS_TO_SLEEP - 1);
}

/// What is wrong with a table's column, or NULL.
static const char *column_fault(const tw_table *table, uint32_t nth) {
    const tw_store *store = table->world->store;
    tw_column column = table->columns[nth];
    const tw_type *type = store->types[column.type].type;
    const tw_column_ *entry = tw_table_entry(table, column.type);
    if (nth > 0 && !tw_is_named_before(store, table->columns[nth - 1].type, column.type))
        return "is out of order";
    if (!entry->cells || column.size != type->size)
        return "has no cells of its size";
    if (column.presence != tw_table_presence(table, column.type) ||
        (column.presence != NULL) != tw_is_optional(type) ||
        (column.presence && !counts_its_rows(column.presence, table)))
        return "has the wrong presence bits";
    if (entry->is_written && !table->is_written)
        return "is marked as written, and its table is not";
    if (entry->cached_for != 0 && !may_be_cached(table, column))
        return "is cached for tw_get, and must not be";
    return NULL;
}

static bool check_table(checker *self, const tw_table *table) {
    if (!table->newest)
        return tw_fail(self->failure, "table %u has no last part", table->index);
    for (const tw_table *part = table->newest; part; part = part->older) {
        if (part->count > part->capacity ||
            part->first_row != (part->older ? part->older->count : 0))
            return tw_fail(self->failure, "table %u has rows outside its room", table->index);
        self->entry_count += part->column_count;
    }
    if (table->visible_count > table->count || (table->count > 0 && !table->world->is_open))
        return tw_fail(self->failure, "table %u shows rows that it cannot have", table->index);
    uint64_t key = 0;
    for (uint32_t i = 0; i < table->column_count; i++) {
        const char *fault = column_fault(table, i);
        if (fault)
            return tw_fail(self->failure, "the %s column of table %u %s",
                           self->store->types[table->columns[i].type].type->name, table->index,
                           fault);
        key += tw_key_of(self->store, &table->columns[i].type, 1);
    }
    if (key != table->key || tw_catalog_index(table->world, key) != table->index)
        return tw_fail(self->failure, "table %u cannot be found by its key", table->index);
    self->table_count++;
    self->row_count += table->newest->count;
    self->column_count += table->column_count;
    return true;
}

static bool check_tables(checker *self) {
    const tw_store *store = self->store;
    for (uint32_t i = 0; i < store->tables.count; i++)
        if (store->tables.items[i] && !check_table(self, store->tables.items[i]))
            return false;
    uint64_t entry_count = 0;
    for (uint32_t type = 0; type < store->type_count; type++)
        for (uint32_t i = 0; i < store->tables.count; i++)
            entry_count += store->directory.by_type[type][i].cells != NULL;
    return entry_count == self->entry_count ||
           tw_fail(self->failure, "the directory has a column of no table");
}

/// Whether a list is in query order, and holds only tables of this world with this type, if not 0.
static bool is_sound_list(const tw_table_list *list, const tw_world *world, uint32_t type) {
    for (uint32_t i = 0; i < list->count + list->waiting; i++) {
        const tw_table *table = list->items[i];
        if (table->world != world || world->store->tables.items[table->index] != table ||
            (type != 0 && !tw_table_data(table, type)))
            return false;
        if (i < list->count &&
            (list->keys[i] != table->key || (i > 0 && list->keys[i - 1] >= table->key)))
            return false;
    }
    return true;
}

static bool check_table_lists(const checker *self) {
    const tw_store *store = self->store;
    uint64_t listed = 0;
    for (uint32_t w = 0; w < store->worlds.count; w++) {
        const tw_world *world = store->worlds.items[w];
        bool is_sound = is_sound_list(&world->to_finish, world, 0);
        for (uint32_t type = 0; type < store->type_count; type++) {
            is_sound &= is_sound_list(world->tables_with[type], world, type);
            listed += world->tables_with[type]->count + world->tables_with[type]->waiting;
        }
        if (!is_sound)
            return tw_fail(self->failure, "a list of world %u's tables is out of order", w);
    }
    return (listed == self->table_count + self->column_count &&
            self->table_count == store->catalog.table_count) ||
           tw_fail(self->failure, "a table is missing from a list, or from the catalog");
}

// ---- Slots -------------------------------------------------------------------------------------

/// Whether a used slot leads to a row that holds its handle.
static bool leads_to_its_row(const tw_store *store, uint32_t index) {
    const tw_entity_slot *slot = &store->slots.items[index];
    if (slot->table == TW_SLOT_CHANGING) {
        const tw_pending *change =
            slot->row < store->changes.count ? &store->changes.items[slot->row] : NULL;
        if (!change || change->slot != index || !is_table(store, change->from) ||
            !is_table(store, change->to))
            return false;
    } else if (!is_table(store, slot->table)) {
        return false;
    }
    const tw_table *table = tw_slot_table(store, slot);
    uint32_t row = tw_slot_row(store, slot);
    return slot->generation != 0 && row < table->newest->count &&
           tw_same(tw_table_part(table, row)->entities[row], tw_slot_entity(store, index));
}

static bool check_slots(const checker *self) {
    const tw_store *store = self->store;
    uint32_t used_count = 0;
    for (uint32_t i = 0; i < store->slots.count; i++) {
        if (!is_used(store, i))
            continue;
        if (!leads_to_its_row(store, i))
            return tw_fail(self->failure, "slot %u does not lead to its entity's row", i);
        if (store->births[i] == 0 || store->births[i] > store->last_birth)
            return tw_fail(self->failure, "slot %u has a birth that is yet to come", i);
        used_count++;
    }
    return used_count == self->row_count || tw_fail(self->failure, "a row has no slot");
}

static bool check_free_slots(const tw_store *store, tw_failure *failure) {
    bool *is_listed = TW_NEW_ARRAY(bool, store->slots.count);
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < store->free_slots.count; i++) {
        uint32_t slot = store->free_slots.items[i];
        if (slot >= store->slots.count || is_used(store, slot) || is_listed[slot] ||
            store->slots.items[slot].generation == 0)
            is_valid = tw_fail(failure, "slot %u must not be in the free list", slot);
        else
            is_listed[slot] = true;
    }
    tw_free(is_listed);
    return is_valid;
}

static bool check_flagged(const tw_store *store, tw_failure *failure) {
    uint32_t marked = 0, listed = 0;
    for (uint32_t i = 0; i < store->removals.count; i++)
        marked += store->removals.items[i] != TW_REMOVAL_NONE;
    for (uint32_t i = 0; i < store->flagged.count; i++)
        listed += is_used(store, store->flagged.items[i]) &&
                  tw_slot_removal(store, store->flagged.items[i]) != TW_REMOVAL_NONE;
    return (marked == listed && listed == store->flagged.count) ||
           tw_fail(failure, "the list of flagged entities disagrees with their marks");
}

// ---- Families ----------------------------------------------------------------------------------

static bool may_be_child(const tw_store *store, uint32_t child, uint32_t parent) {
    return is_used(store, child) && is_used(store, parent) &&
           tw_links_of(store, child).parent == parent &&
           tw_slot_world(store, child) == tw_slot_world(store, parent) &&
           (tw_slot_removal(store, parent) == TW_REMOVAL_NONE ||
            tw_slot_removal(store, child) != TW_REMOVAL_NONE);
}

/// A walk down from the roots must meet every slot once, which rules out loops.
static bool check_families(const tw_store *store, tw_failure *failure) {
    uint32_t *met = TW_NEW_ARRAY(uint32_t, store->links.count);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < store->links.count; slot++)
        if (store->links.items[slot].parent == 0)
            met[count++] = slot;
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < count; i++) {
        uint32_t first = store->links.items[met[i]].first_child;
        for (uint32_t child = first, next; is_valid && child != 0; child = next) {
            next = tw_links_of(store, child).next;
            if (count == store->links.count || !may_be_child(store, child, met[i]) ||
                tw_links_of(store, next != 0 ? next : first).previous != child)
                is_valid = tw_fail(failure, "the children of slot %u are mislinked", met[i]);
            else
                met[count++] = child;
        }
    }
    tw_free(met);
    return is_valid && (count == store->links.count ||
                        tw_fail(failure, "a child cannot be reached from any root"));
}

// ---- Worlds ------------------------------------------------------------------------------------

static bool is_sound_queue(const tw_event_queue *queue) {
    tw_event_span span = queue->span;
    for (uint32_t i = 0; i < queue->cursors.count; i++)
        if (queue->cursors.items[i].next < span.first || queue->cursors.items[i].next > span.end)
            return false;
    return span.first <= span.last_step && span.last_step <= span.this_step &&
           span.this_step <= span.end &&
           queue->data.size == (span.end - span.first) * queue->type->size;
}

static bool check_worlds(const tw_store *store, tw_failure *failure) {
    uint32_t awake_count = 0;
    for (uint32_t w = 0; w < store->worlds.count; w++) {
        const tw_world *world = store->worlds.items[w];
        if (world->quiet_steps < TW_STEPS_TO_SLEEP &&
            tw_store_awake_world(store, awake_count++) != world)
            return tw_fail(failure, "world %u is awake, and is not listed so", w);
        if (!world->is_open && w < store->open_below)
            return tw_fail(failure, "world %u is closed, and would never be used again", w);
        if (world->is_open && !tw_is_none(world->own) && !tw_is_alive(world, world->own))
            return tw_fail(failure, "world %u has lost its own entity", w);
        const tw_event_queue *queues = world->events.items;
        for (uint32_t i = 0; i < world->events.count; i++)
            if (!is_sound_queue(&queues[i]) ||
                (i > 0 && strcmp(queues[i - 1].type->name, queues[i].type->name) > 0))
                return tw_fail(failure, "the %s events of world %u are out of order",
                               queues[i].type->name, w);
    }
    return awake_count == store->awake_worlds.count ||
           tw_fail(failure, "a sleeping world is listed as awake");
}

static bool has_unkept(const tw_type *type, const void *values, uint32_t count, void *check) {
    return !tw_heap_validate_kept(check, type, values, count);
}

/// Only between steps: within one, containers may be shared, and none is marked.
static bool check_containers(const tw_store *store, tw_failure *failure) {
    if (store->heap.is_swept || store->context->activity == TW_IN_STEP)
        return true;
    tw_kept_check check = {.heap = &store->heap,
                           .is_met = TW_NEW_ARRAY(bool, store->heap.blocks.count),
                           .failure = failure};
    bool is_valid = true;
    for (uint32_t w = 0; is_valid && w < store->worlds.count; w++) {
        check.keeper = store->worlds.items[w]->directory.number;
        is_valid = !tw_search_values(store->worlds.items[w], has_unkept, &check);
    }
    tw_free(check.is_met);
    return is_valid;
}

bool tw_store_validate(const tw_store *store, tw_failure *failure) {
    checker self = {.store = store, .failure = failure};
    return check_tables(&self) && check_table_lists(&self) && check_slots(&self) &&
           check_free_slots(store, failure) && check_flagged(store, failure) &&
           check_families(store, failure) && check_worlds(store, failure) &&
           tw_heap_validate(&store->heap, failure) && check_containers(store, failure);
}
