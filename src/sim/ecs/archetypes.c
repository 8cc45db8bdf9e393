// Shows tables to the rest of the engine as archetypes, which keeps their layout private.
#include "sim/ecs/archetypes.h"

#include "sim/ecs/internal.h"

static void show(tw_archetype *archetype, const tw_table *table, tw_rows rows) {
    archetype->entities = table->entities + rows.first;
    archetype->count = rows.count;
    archetype->type_count = table->column_count;
    archetype->key = table->key;
    archetype->table_ = table;
    archetype->first_row_ = rows.first;
}

bool tw_next_archetype(tw_archetype *each) {
    const tw_table_list *tables = &each->world->tables;
    while (each->next_ < tables->count) {
        const tw_table *table = tables->items[each->next_++];
        if (table->visible_count > 0) {
            show(each, table, (tw_rows){0, table->visible_count});
            return true;
        }
    }
    return false;
}

tw_archetype tw_archetype_of(const tw_world *world, tw_entity entity) {
    const tw_entity_slot *slot = tw_slot_of(world, entity);
    assert(slot);
    tw_archetype archetype = {.world = world};
    show(&archetype, tw_slot_table(world->store, slot),
         (tw_rows){tw_slot_row(world->store, slot), 1});
    return archetype;
}

const tw_registered *tw_archetype_type(const tw_archetype *archetype, uint32_t nth_type) {
    assert(nth_type < archetype->type_count);
    return &archetype->world->store->types[archetype->table_->columns[nth_type].type];
}

bool tw_archetype_is_optional(const tw_archetype *archetype, uint32_t nth_type) {
    return tw_is_optional(tw_archetype_type(archetype, nth_type)->type);
}

void *tw_archetype_value(const tw_archetype *archetype, uint32_t nth_type, uint32_t row) {
    assert(nth_type < archetype->type_count && row < archetype->count);
    return tw_table_value(archetype->table_, archetype->table_->columns[nth_type],
                          archetype->first_row_ + row);
}

const void *tw_archetype_array(const tw_archetype *archetype, const tw_type *type) {
    assert(!tw_is_optional(type));
    const uint8_t *cells = tw_table_data(archetype->table_, type->index_);
    return cells ? cells + (size_t)archetype->first_row_ * type->size : NULL;
}

bool tw_search_values(const tw_world *world,
                      bool (*stops_at)(const tw_type *type, const void *values, uint32_t count,
                                       void *user),
                      void *user) {
    for (uint32_t i = 0; i < world->tables.count; i++) {
        const tw_table *table = world->tables.items[i];
        for (uint32_t c = 0; table->count > 0 && c < table->column_count; c++) {
            tw_column column = table->columns[c];
            for (tw_rows rows = {0}; tw_table_next_rows(table, column, &rows);)
                if (stops_at(world->store->types[column.type].type,
                             tw_table_cell(table, column, rows.first), rows.count, user))
                    return true;
        }
    }
    for (uint32_t i = 0; i < world->events.count; i++) {
        const tw_event_queue *queue = &world->events.items[i];
        uint32_t count = tw_event_queue_count(queue);
        if (count > 0 && stops_at(queue->type, queue->data.bytes, count, user))
            return true;
    }
    return false;
}

bool tw_archetype_was_written(const tw_archetype *archetype, const tw_type *type) {
    return tw_table_entry(archetype->table_, type->index_)->is_written;
}

void tw_forget_writes_in(const tw_world *world) {
    for (uint32_t i = 0; i < world->tables.count; i++) {
        tw_table *table = world->tables.items[i];
        for (uint32_t c = 0; table->is_written && c < table->column_count; c++) {
            tw_table_entry(table, table->columns[c].type)->is_written = false;
            tw_uncache_column(table, table->columns[c].type);
        }
        table->is_written = false;
    }
}
