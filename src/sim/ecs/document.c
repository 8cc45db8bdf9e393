// A store in a document. It holds what a game can observe, and nothing of how the store keeps it.
//
// A document's table is a run of entities that all have the same components, cosmetic ones too.
// The reader appends each run to the table that it belongs in, so the order of rows is kept.
#include "sim/ecs/store.h"

#include "sim/ecs/family/links.h"
#include "sim/reflect/losses.h"
#include "sim/reflect/values.h"

static const tw_type *type_at(const tw_store *store, uint32_t index) {
    return store->types[index].type;
}

// ---- Memory ------------------------------------------------------------------------------------
//
// The reader's one limit is on memory, and the writer works out the same costs to keep within it.

enum {
    SLOT_COST = 64,
    CURSOR_COST = 2 * sizeof(tw_event_cursor),
    TABLE_COST = 320,
};

static uint64_t world_cost(const tw_store *store) {
    return 512 + (uint64_t)store->type_count * 8;
}

/// The runs so far, for the directory's cost: it has an entry for each table and each type in use.
typedef struct tally {
    bool *has_type; ///< By index in the registry.
    uint64_t type_count, table_count;
} tally;

static uint64_t run_cost(tally *so_far, const tw_store *store, const tw_type_indices *types,
                         uint32_t rows, bool starts_table) {
    uint64_t entries = so_far->type_count * so_far->table_count;
    uint64_t cost = starts_table ? TABLE_COST : 0;
    so_far->table_count += starts_table;
    for (uint32_t i = 0; i < types->count; i++) {
        const tw_type *type = type_at(store, types->items[i]);
        so_far->type_count += !so_far->has_type[type->index_];
        so_far->has_type[type->index_] = true;
        cost += 2 * (uint64_t)rows * type->size;
        cost += starts_table ? 48 + 8 * (uint64_t)type->size : 0;
    }
    return cost + (so_far->type_count * so_far->table_count - entries) * 16;
}

// ---- Writing -----------------------------------------------------------------------------------

typedef struct saving {
    tw_document_writer *writer;
    const tw_type *const *private_types;
    uint32_t *births; ///< By slot, as ranks, so that one state always gives the same bytes.
    tally so_far;
    tw_type_indices types; ///< Those of the run that is being written.
} saving;

static void put_slots(tw_document_writer *writer, const tw_store *store) {
    tw_buffer *out = &writer->body;
    writer->memory += (uint64_t)store->slots.count * SLOT_COST;
    tw_wire_put(out, store->slots.count - 1);
    for (uint32_t i = 1; i < store->slots.count; i++)
        tw_wire_put(out, store->slots.items[i].generation);
    for (uint32_t i = 0; i < store->free_slots.count; i++)
        tw_wire_put(out, store->free_slots.items[i]);
    tw_wire_put(out, 0);
}

static void put_queue(tw_document_writer *writer, const tw_event_queue *queue) {
    tw_buffer *out = &writer->body;
    tw_event_span span = queue->span;
    uint32_t count = tw_event_queue_count(queue);
    tw_put_type(writer, queue->type);
    tw_wire_put(out, span.first);
    tw_wire_put(out, count);
    tw_wire_put(out, span.last_step - span.first);
    tw_wire_put(out, span.this_step - span.first);
    tw_wire_put(out, queue->cursors.count);
    for (uint32_t i = 0; i < queue->cursors.count; i++) {
        tw_wire_put_fixed(out, queue->cursors.items[i].reader, 8);
        tw_wire_put(out, queue->cursors.items[i].group);
        tw_wire_put(out, queue->cursors.items[i].next - span.first);
    }
    writer->memory += tw_container_cost(queue->type, count);
    writer->memory += (uint64_t)queue->cursors.count * CURSOR_COST;
    tw_put_values(writer, queue->type, queue->data.bytes ? queue->data.bytes : (uint8_t *)"",
                  count);
}

static bool is_among(const tw_type *const *types, const tw_type *type) {
    while (*types && (*types)->index_ != type->index_)
        types++;
    return *types != NULL;
}

static bool have_same_cosmetics(const tw_table *table, uint32_t a, uint32_t b) {
    for (const tw_presence *presence = table->presences; presence; presence = presence->next)
        if (tw_is_present(presence, a) != tw_is_present(presence, b))
            return false;
    return true;
}

static void put_column(const saving *self, const tw_table *table, const tw_type *type,
                       tw_rows rows) {
    bool may_be_private = table->world->index == 0 && is_among(self->private_types, type);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        const void *value = tw_table_cell_of(table, type, row);
        if (may_be_private && tw_same(table->entities[row], table->world->own))
            value = type->defaults ? type->defaults : tw_scratch_bytes(1, type->size + 1);
        tw_put_values(self->writer, type, value, 1);
    }
}

/// Births are a last column, of a type that is no component.
static void put_run(saving *self, const tw_table *table, tw_rows rows) {
    tw_document_writer *writer = self->writer;
    const tw_store *store = table->world->store;
    const tw_entity *entities = table->entities + rows.first;
    tw_list_components(store, entities->index, &self->types);
    writer->memory += run_cost(&self->so_far, store, &self->types, rows.count, rows.first == 0);

    tw_wire_put(&writer->body, rows.count);
    tw_wire_put(&writer->body, self->types.count + 1);
    for (uint32_t c = 0; c < self->types.count; c++)
        tw_put_type(writer, type_at(store, self->types.items[c]));
    tw_put_type(writer, TW_TYPE(tw_birth));
    for (uint32_t i = 0; i < rows.count; i++)
        tw_wire_put(&writer->body, entities[i].index);
    for (uint32_t c = 0; c < self->types.count; c++)
        put_column(self, table, type_at(store, self->types.items[c]), rows);
    for (uint32_t i = 0; i < rows.count; i++)
        tw_put_values(writer, TW_TYPE(tw_birth), &(tw_birth){self->births[entities[i].index]}, 1);
}

static void put_world(saving *self, const tw_world *world) {
    tw_buffer *out = &self->writer->body;
    tw_wire_put(out, world->own.index);
    for (uint32_t i = 0; i < world->events.count; i++) {
        if (tw_event_queue_is_used(&world->events.items[i])) {
            tw_wire_put(out, 1);
            put_queue(self->writer, &world->events.items[i]);
        }
    }
    tw_wire_put(out, 0);
    for (uint32_t i = 0; i < world->tables.count; i++) {
        const tw_table *table = world->tables.items[i];
        for (uint32_t first = 0, end = 0; first < table->count; first = end) {
            while (end < table->count && have_same_cosmetics(table, first, end))
                end++;
            put_run(self, table, (tw_rows){first, end - first});
        }
    }
    tw_wire_put(out, 0);
}

/// Each child comes after its parent and its elder siblings, so a reader can rule out a loop.
static void put_family(tw_buffer *out, const tw_store *store) {
    TW_ARRAY(uint32_t) parents = {0};
    for (uint32_t i = 1; i < store->links.count; i++)
        if (tw_links_of(store, i).parent == 0 && tw_links_of(store, i).first_child != 0)
            *TW_PUSH(parents) = i;
    for (uint32_t i = 0; i < parents.count; i++) {
        uint32_t parent = parents.items[i];
        for (uint32_t child = tw_links_of(store, parent).first_child; child != 0;
             child = tw_links_of(store, child).next) {
            tw_wire_put(out, child);
            tw_wire_put(out, parent);
            *TW_PUSH(parents) = child;
        }
    }
    tw_wire_put(out, 0);
    tw_free(parents.items);
}

void tw_put_store(tw_document_writer *writer, const tw_store *store,
                  const tw_type *const *private_types) {
    saving self = {.writer = writer,
                   .private_types = private_types,
                   .births = tw_scratch(uint32_t, (int)store->slots.count),
                   .so_far.has_type = tw_scratch(bool, (int)store->type_count)};
    tw_rank_births(store, self.births);
    put_slots(writer, store);
    uint32_t count = store->worlds.count;
    while (count > 0 && !store->worlds.items[count - 1]->is_open)
        count--;
    writer->memory += count * world_cost(store);
    tw_wire_put(&writer->body, count);
    for (uint32_t w = 0; w < count; w++) {
        tw_wire_put(&writer->body, store->worlds.items[w]->is_open);
        if (store->worlds.items[w]->is_open)
            put_world(&self, store->worlds.items[w]);
    }
    put_family(&writer->body, store);
    tw_free(self.types.items);
}

// ---- Reading -----------------------------------------------------------------------------------

typedef struct loading {
    tw_document_reader *reader;
    tw_wire *in;
    tw_store *store;
    bool *is_taken; ///< By slot: it is in the free list or in a table.
    tally so_far;
    // Of the run that is being read.
    TW_ARRAY(tw_saved_type *) columns;
    tw_type_indices types; ///< Those that are components today.
    TW_ARRAY(tw_birth) births;
} loading;

void tw_store_empty(tw_store *store) {
    tw_store *empty = tw_store_create(store->context);
    tw_buffer saved = {0};
    tw_store_save(empty, &saved);
    tw_store_load(store, &(tw_reader){saved.bytes});
    tw_buffer_free(&saved);
    tw_store_destroy(empty);
}

static uint32_t take_slot(const loading *self) {
    return (uint32_t)tw_wire_take(self->in, self->store->slots.count - 1);
}

static bool claim(const loading *self, uint32_t slot) {
    bool was_taken = self->is_taken[slot];
    self->is_taken[slot] = true;
    return tw_wire_require(self->in, !was_taken && self->store->slots.items[slot].generation != 0,
                           "an entity is there twice");
}

static void take_slots(loading *self) {
    tw_store *store = self->store;
    uint32_t count = tw_wire_take_count(self->in, UINT32_MAX);
    count = tw_document_charge(self->reader, (uint64_t)count * SLOT_COST) ? count : 0;
    tw_reserve_slots(store, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        store->births[store->slots.count] = 0;
        *TW_PUSH(store->slots) =
            (tw_entity_slot){.generation = (uint16_t)tw_wire_take(self->in, UINT16_MAX)};
    }
    self->is_taken = tw_scratch(bool, (int)count + 1);
    for (uint32_t slot; (slot = take_slot(self)) != 0 && claim(self, slot);)
        *TW_PUSH(store->free_slots) = slot;
}

static void take_queue(const loading *self, tw_world *world) {
    tw_wire *in = self->in;
    tw_saved_type *saved = tw_take_type(self->reader);
    tw_event_span span = {.first = tw_wire_take(in, INT64_MAX)};
    uint32_t count = tw_wire_take_count(in, UINT32_MAX);
    span.end = span.first + count;
    span.last_step = span.first + tw_wire_take(in, count);
    span.this_step = span.first + tw_wire_take(in, count);
    const tw_type *type = saved ? saved->today : NULL;
    if (type && tw_event_queue_is_used(tw_event_queue_for(&world->events, type))) {
        tw_note_loss("two kinds of event are both %s, so the second's are dropped", type->name);
        type = NULL;
    }
    tw_event_queue gone = {0}, *queue = type ? tw_event_queue_for(&world->events, type) : &gone;
    if (!tw_wire_require(in, span.last_step <= span.this_step, "its events are out of order") ||
        (type && !tw_document_charge(self->reader, tw_container_cost(type, count))))
        return;

    queue->span = span;
    for (uint32_t left = tw_wire_take_count(in, UINT32_MAX);
         left > 0 && tw_document_charge(self->reader, CURSOR_COST); left--) {
        tw_event_cursor cursor = {.reader = tw_wire_take_fixed(in, 8)};
        cursor.group = (uint32_t)tw_wire_take(in, UINT32_MAX);
        cursor.next = span.first + tw_wire_take(in, count);
        cursor.is_cosmetic =
            tw_is_cosmetic_reader(tw_names_find(&tw_context_current()->names, cursor.reader));
        if (type)
            *TW_PUSH(queue->cursors) = cursor;
    }
    size_t size = type ? (size_t)count * type->size : 0;
    tw_take_values(self->reader, saved, type,
                   size > 0 ? tw_buffer_extend(&queue->data, size) : NULL, count);
}

static const tw_type *component_of(const tw_saved_type *saved) {
    return saved && saved->today && saved->today->is_component ? saved->today : NULL;
}

/// The table that a run belongs in today, which may have others in it already; or NULL.
static tw_table *take_columns(loading *self, tw_world *world, uint32_t rows) {
    self->columns.count = self->types.count = 0;
    for (uint32_t left = tw_wire_take_count(self->in, UINT32_MAX); left > 0; left--) {
        tw_saved_type *saved = tw_take_type(self->reader);
        if (!tw_wire_require(self->in, self->columns.count < self->reader->type_count,
                             "an entity has a component twice"))
            return NULL;
        *TW_PUSH(self->columns) = saved;
        if (!component_of(saved))
            continue;
        for (uint32_t i = 0; saved->today->size > 0 && i < self->types.count; i++)
            if (self->types.items[i] == saved->today->index_)
                tw_note_loss("an entity has two components that are both %s, and keeps one",
                             saved->today->name);
        *TW_PUSH(self->types) = saved->today->index_;
    }
    tw_table *table = tw_table_for(world, self->types.items, self->types.count);
    uint64_t cost = run_cost(&self->so_far, self->store, &self->types, rows, table->count == 0);
    return tw_document_charge(self->reader, cost) ? table : NULL;
}

/// Appends the run's entities, with the defaults of their components.
static bool take_entities(const loading *self, tw_table *table, tw_rows rows) {
    tw_store *store = self->store;
    tw_table_reserve(table, (size_t)rows.first + rows.count);
    tw_note_all_written(table);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        uint32_t slot = take_slot(self);
        if (!claim(self, slot))
            return false;
        table->entities[row] = tw_slot_entity(store, slot);
        tw_slot_follow(store, table, row);
        store->births[slot] = ++store->last_birth;
        for (uint32_t i = 0; i < self->types.count; i++) {
            tw_presence *presence = tw_table_presence(table, self->types.items[i]);
            if (presence && !tw_is_present(presence, row))
                tw_presence_set(presence, row);
        }
        tw_table_show(table, row + 1);
        // The table may have a column that the document lacks.
        for (uint32_t c = 0; c < table->column_count; c++)
            if (tw_table_value(table, table->columns[c], row))
                tw_value_place(tw_table_cell(table, table->columns[c], row),
                               (tw_value){type_at(store, table->columns[c].type), NULL});
    }
    return true;
}

/// Without this column, entities are as old as their places in the document.
static void take_births(loading *self, tw_saved_type *saved, const tw_entity *entities,
                        uint32_t count) {
    TW_RESERVE(self->births, count);
    tw_take_values(self->reader, saved, TW_TYPE(tw_birth), self->births.items, count);
    for (uint32_t i = 0; !self->in->fault && i < count; i++) {
        uint32_t number = self->births.items[i].number;
        tw_wire_require(self->in, number > 0 && number < self->store->slots.count,
                        "an entity has an age that it cannot have");
        self->store->births[entities[i].index] = number;
    }
}

static void take_run(loading *self, tw_world *world, uint32_t rows) {
    tw_table *table = take_columns(self, world, rows);
    uint32_t first = table ? table->count : 0;
    if (!table || !take_entities(self, table, (tw_rows){first, rows}))
        return;
    for (uint32_t c = 0; c < self->columns.count; c++) {
        tw_saved_type *saved = self->columns.items[c];
        if (saved->today == TW_TYPE(tw_birth)) {
            take_births(self, saved, table->entities + first, rows);
            continue;
        }
        const tw_type *type = component_of(saved);
        if (type && saved->has_changed && self->store->types[type->index_].hooks.is_derived)
            type = NULL;
        uint8_t *cells = type ? tw_get_type(world, table->entities[first], type) : NULL;
        tw_take_values(self->reader, saved, cells ? type : NULL, cells, rows);
    }
}

static void take_world(loading *self, tw_world *world) {
    world->is_open = true;
    tw_wake_world(world);
    world->own = tw_slot_entity(self->store, take_slot(self));
    while (tw_wire_take(self->in, 1))
        take_queue(self, world);
    for (uint32_t rows; (rows = tw_wire_take_count(self->in, UINT32_MAX)) > 0;)
        take_run(self, world, rows);
    tw_wire_require(self->in, tw_is_alive(world, world->own), "a world has no entity of its own");
}

static void take_family(const loading *self) {
    tw_store *store = self->store;
    for (uint32_t child; (child = take_slot(self)) != 0;) {
        uint32_t parent = take_slot(self);
        const tw_world *world =
            store->slots.items[child].table != TW_SLOT_FREE ? tw_slot_world(store, child) : NULL;
        tw_links links = tw_links_of(store, child);
        if (tw_wire_require(self->in,
                            world && tw_is_alive(world, tw_slot_entity(store, parent)) &&
                                child != parent && child != world->own.index && !links.parent &&
                                !links.first_child,
                            "an entity has a parent that it cannot have"))
            tw_family_link_last(store, child, parent);
    }
}

void tw_take_store(tw_document_reader *reader, tw_store *store) {
    loading self = {.reader = reader, .in = &reader->in, .store = store};
    self.so_far.has_type = tw_scratch(bool, (int)store->type_count);
    take_slots(&self);
    uint32_t count = tw_wire_take_count(self.in, UINT32_MAX);
    count = tw_document_charge(reader, count * world_cost(store)) ? count : 0;
    for (uint32_t w = 0; w < count; w++)
        if (tw_wire_take(self.in, 1))
            take_world(&self, tw_store_world(store, w));
    take_family(&self);
    store->last_birth = store->slots.count;
    tw_store_commit(store);
    tw_free(self.columns.items);
    tw_free(self.types.items);
    tw_free(self.births.items);
}
