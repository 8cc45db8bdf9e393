// Spawning entities, one at a time or many at once. A new row goes past those that queries see, or
// into an overflow table, so no column moves while the system runs.
#include "sim/ecs/family/links.h"
#include "sim/reflect/values.h"

enum {
    AHEAD_BYTES = 512 ///< New rows are mostly in no cache, and stores would wait for them.
};

// ---- Choosing the table ------------------------------------------------------------------------

static bool has_column(const tw_table *table, const tw_type *type) {
    return tw_store_knows(table->world->store, type) && tw_table_data(table, type->index_);
}

static int count_values(const tw_value *values) {
    int count = 0;
    while (values[count].type)
        count++;
    return count;
}

/// A list of the values that the table has columns for, which lasts until the system ends.
static const tw_value *values_with_columns(const tw_table *table, const tw_value *values) {
    size_t size = ((size_t)count_values(values) + 1) * sizeof *values;
    tw_value *kept = tw_system_alloc(table->world, size), *end = kept;
    for (; values->type; values++)
        if (has_column(table, values->type))
            *end++ = *values;
    *end = (tw_value){0};
    return kept;
}

/// Reports the values that an entity cannot have, and then points `*values` at a list without them.
static tw_table *choose_table(tw_world *world, const tw_value **values) {
    tw_store *store = world->store;
    store->type_list.count = 0;
    for (const tw_value *value = *values; value->type; value++)
        if (tw_store_accepts(store, value->type))
            *TW_PUSH(store->type_list) = value->type->index_;
    tw_table *table = tw_table_for(world, store->type_list.items, store->type_list.count);

    const tw_value *value = *values;
    while (value->type && has_column(table, value->type))
        value++;
    if (value->type)
        *values = values_with_columns(table, *values);
    return table;
}

// ---- Once the values are in place --------------------------------------------------------------

static bool needs_set_up(const tw_table *table) {
    return table->needs_set_up || table->world->is_closing;
}

/// Gives new rows their own containers, their parents and their hooks.
TW_NO_INLINE static void set_up_rows(const tw_table *table, uint32_t first_row, uint32_t count,
                                     const tw_value *values) {
    tw_world *world = table->world;
    const tw_table *part = table->newest;
    tw_hooked *hooks = NULL;
    for (; values->type; values++) {
        const tw_type *type = values->type;
        if (values->data && type->has_containers_)
            tw_heap_clone(&world->store->heap, type, tw_table_cell_of(part, type, first_row),
                          count);
        if (table->has_added_hook)
            tw_note_added(world->store, &hooks, type);
    }
    const tw_entity *entities = part->entities + first_row;
    for (uint32_t i = 0; i < count; i++) {
        if (tw_table_data(table, tw_type_tw_parent.index_))
            tw_family_update(world, entities[i]);
        if (world->is_closing)
            tw_remove(world, entities[i]);
    }
    for (uint32_t i = 0; hooks && i < count; i++)
        tw_run_added_hooks(world->store, entities[i], hooks);
}

/// Whether the list has a value for this registry index.
static inline bool gives(const tw_value *values, uint32_t type) {
    while (values->type && values->type->index_ != type)
        values++;
    return values->type != NULL;
}

/// Notes which of the table's optional columns these new rows were given values for.
static inline void note_cosmetics(const tw_table *table, tw_rows rows, const tw_value *values) {
    for (tw_presence *presence = table->presences; presence; presence = presence->next) {
        if (!gives(values, presence->type))
            tw_uncache_column(table, presence->type);
        else if (rows.count == 1)
            tw_presence_set(presence, rows.first);
        else
            tw_presence_set_rows(presence, rows);
    }
}

static tw_last_transform *histories_of(const tw_table *table) {
    return (tw_last_transform *)tw_table_data(table, tw_type_tw_last_transform.index_);
}

// ---- One ---------------------------------------------------------------------------------------

/// Places the values from `next` on in the newest row, and does all else that the row needs.
TW_NO_INLINE static tw_entity finish_one(const tw_table *table, const tw_value *values,
                                         const tw_value *next) {
    const tw_table *part = table->newest;
    uint32_t row = part->count - 1;
    tw_column_ *const *directory = part->directory;
    const size_t index = part->index;
    for (; next->type; next++)
        tw_value_place(directory[next->type->index_][index].cells + (size_t)row * next->type->size,
                       *next);
    if (histories_of(part))
        histories_of(part)[row] = (tw_last_transform){0};
    note_cosmetics(table, (tw_rows){row, 1}, values);
    if (needs_set_up(table))
        set_up_rows(table, row, 1, values);
    return part->entities[row];
}

/// `may_stay` is false while the world closes.
TW_ALWAYS_INLINE static inline tw_entity spawn_one(tw_store *store, tw_table *table,
                                                   const tw_value *values, bool may_stay) {
    const tw_table *part = table->newest;
    assert(part->count < part->capacity && store->slots.count < store->slots.capacity);
    uint32_t row = table->newest->count++;
    tw_entity_slot *slots = store->slots.items;
    tw_entity entity =
        store->free_slots.count > 0
            ? tw_slot_entity(store, store->free_slots.items[--store->free_slots.count])
            : (tw_entity){store->slots.count++, 1};
    slots[entity.index] = tw_slot_make(entity.generation, table->index, row);
    store->births[entity.index] = ++store->last_birth;
    part->entities[row] = entity;
    tw_prefetch(&slots[entity.index], AHEAD_BYTES);
    tw_prefetch(&part->entities[row], AHEAD_BYTES);

    // Small values are placed with no call, so no registers are saved. `finish_one` does the rest.
    tw_column_ *const *directory = part->directory;
    const size_t index = part->index;
    const tw_value *value = values;
    for (; value->type; value++) {
        uint32_t size = value->type->size;
        uint8_t *cell = directory[value->type->index_][index].cells + (size_t)row * size;
        tw_prefetch(cell, AHEAD_BYTES);
        if (!TW_LIKELY_(value->data && tw_move_small(cell, value->data, size)))
            return finish_one(table, values, value);
    }
    return TW_LIKELY_(table->spawns_plainly && may_stay) ? entity
                                                         : finish_one(table, values, value);
}

static inline tw_recent_spawn *recent_spawn(tw_store *store, uint64_t key) {
    return &store->recent_spawns[key >> (64 - TW_RECENT_SPAWN_BITS)];
}

TW_NO_INLINE static tw_entity spawn_in_full(tw_world *world, const tw_value *values, uint64_t key) {
    if (!tw_may_change(world, "tw_spawn"))
        return (tw_entity){0};
    tw_store *store = world->store;
    const tw_value *given = values;
    tw_table *table = choose_table(world, &values);
    tw_table_prepare_spawn(table, 1);
    tw_reserve_slots(store, (size_t)store->slots.count + 1);
    if (values == given && !world->is_closing)
        *recent_spawn(store, key) = (tw_recent_spawn){key, table};
    return spawn_one(store, table, values, !world->is_closing);
}

/// Most spawns follow one like them in the same system, and find room.
tw_entity tw_spawn_keyed_(tw_world *world, const tw_value *values, uint64_t key) {
    if (!TW_LIKELY_(world && world->context->activity == TW_IN_STEP))
        return spawn_in_full(world, values, key);
    tw_store *store = world->store;
    const tw_recent_spawn *recent = recent_spawn(store, key);
    tw_table *table = recent->table;
    if (TW_LIKELY_(recent->key == key && table && table->newest->count != table->newest->capacity &&
                   store->slots.count != store->slots.capacity))
        return spawn_one(store, table, values, true);
    return spawn_in_full(world, values, key);
}

tw_entity tw_spawn_values(tw_world *world, const tw_value *values) {
    return tw_spawn_(world, values, count_values(values));
}

// ---- Many --------------------------------------------------------------------------------------

/// Takes the same slots as single spawns would take, in the same order.
static void take_slots(tw_store *store, tw_entity *entities, uint32_t count, uint32_t table,
                       uint32_t first_row) {
    uint32_t reused = count < store->free_slots.count ? count : store->free_slots.count;
    uint32_t fresh = count - reused;
    tw_reserve_slots(store, (size_t)store->slots.count + fresh);
    tw_entity_slot *slots = store->slots.items;
    for (uint32_t i = 0, top = store->free_slots.count - 1; i < reused; i++) {
        uint32_t index = store->free_slots.items[top - i];
        entities[i] = (tw_entity){index, slots[index].generation};
        tw_slot_move(&slots[index], table, first_row + i);
    }

    uint32_t first = store->slots.count;
    tw_entity_slot *fresh_slots = slots + first;
    tw_entity *fresh_entities = entities + reused;
    for (uint32_t i = 0; i < fresh; i++)
        fresh_entities[i] = (tw_entity){first + i, 1};
    for (uint32_t i = 0; i < fresh; i++)
        fresh_slots[i] = tw_slot_make(1, table, first_row + reused + i);
    uint32_t *births = store->births;
    uint32_t birth = store->last_birth + 1;
    for (uint32_t i = 0; i < reused; i++)
        births[entities[i].index] = birth + i;
    for (size_t i = 0; i < fresh; i++)
        births[first + i] = birth + reused + (uint32_t)i;
    store->last_birth += count;
    store->free_slots.count -= reused;
    store->slots.count += fresh;
}

/// Copies the first of `count` items over the rest.
static void repeat(uint8_t *items, size_t size, size_t count) {
    // What is filled is copied on, in pieces that double while they stay in the nearest cache.
    const size_t total = size * count;
    for (size_t done = size, piece = size; done < total;) {
        memcpy(items + done, items, piece < total - done ? piece : total - done);
        done += piece;
        piece = piece < 4096 ? done : piece;
    }
}

static void fill(uint8_t *cells, uint32_t count, tw_value value) {
    if (value.data || value.type->defaults) {
        tw_value_place(cells, value);
        repeat(cells, value.type->size, count);
    } else {
        memset(cells, 0, (size_t)count * value.type->size);
    }
}

tw_spawned tw_spawn_many_values(tw_world *world, int count, const tw_value *values) {
    if (count < 0)
        tw_mistake("ecs", "tw_spawn_many cannot make %d entities", count);
    if (!tw_may_change(world, "tw_spawn_many") || count <= 0)
        return (tw_spawned){0};
    tw_table *table = choose_table(world, &values);
    uint32_t rows = (uint32_t)count;
    tw_table_prepare_spawn(table, rows);

    tw_table *part = table->newest;
    uint32_t first_row = part->count;
    tw_entity *entities = part->entities + first_row;
    part->count += rows;
    take_slots(world->store, entities, rows, table->index, first_row);
    for (const tw_value *value = values; value->type; value++)
        fill(tw_table_cell_of(part, value->type, first_row), rows, *value);
    if (histories_of(part))
        memset(histories_of(part) + first_row, 0, rows * sizeof(tw_last_transform));
    note_cosmetics(table, (tw_rows){first_row, rows}, values);
    if (needs_set_up(table))
        set_up_rows(table, first_row, rows, values);
    // The table may have optional columns that these rows were given no value for.
    static const tw_value none;
    const tw_value *given = table->presences ? values_with_columns(table, values) : &none;
    return (tw_spawned){entities, count, part, given};
}

void *tw_get_all_of_type(tw_spawned spawned, const tw_type *type) {
    const tw_table *part = spawned.table_;
    if (!part || !has_column(part, type) ||
        (tw_is_optional(type) && !gives(spawned.cosmetics_, type->index_)))
        return NULL;
    return tw_table_cell_of(part, type, (uint32_t)(spawned.entities - part->entities));
}
