// Finding, adding and dropping an entity's components. An add or a drop shows at once through the
// handle, but the entity keeps its row, and queries their view of it, until commit.c moves it.
#include "sim/ecs/family/links.h"
#include "sim/reflect/values.h"

enum {
    STAGE_BYTES = 8192
};

// ---- Finding -----------------------------------------------------------------------------------

static uint8_t *find_staged(const tw_pending *change, const tw_type *type) {
    for (tw_staged *staged = change->staged; staged; staged = staged->next)
        if (staged->type == type->index_)
            return (uint8_t *)staged + tw_staged_offset(type);
    return NULL;
}

/// The component that a row has, or NULL. Its column is marked as written, and cached if it may be.
static inline uint8_t *find_in_row(tw_table *table, uint32_t row, const tw_type *type) {
    if (!tw_table_data(table, type->index_))
        return NULL;
    const tw_presence *presence = tw_table_presence(table, type->index_);
    if (presence && !tw_is_present(presence, row))
        return NULL;
    if (table->newest == table && (!presence || presence->count == table->count))
        tw_cache_column(table, type->index_);
    uint8_t *cell = tw_table_cell_of(tw_table_part(table, row), type, row);
    tw_note_write(table, type->index_);
    return cell;
}

TW_NO_INLINE static uint8_t *find_in_change(const tw_store *store, const tw_pending *change,
                                            const tw_type *type) {
    if (!tw_is_optional(type) && !tw_table_data(store->tables.items[change->to], type->index_))
        return NULL;
    uint8_t *cell = find_in_row(store->tables.items[change->from], change->row, type);
    return cell ? cell : find_staged(change, type);
}

void *tw_get_type(const tw_world *world, tw_entity entity, const tw_type *type) {
    const tw_entity_slot *slot = tw_slot_of(world, entity);
    if (!slot || type->index_ >= world->directory.type_count)
        return NULL;
    const tw_store *store = world->store;
    if (slot->table == TW_SLOT_CHANGING)
        return find_in_change(store, &store->changes.items[slot->row], type);
    return find_in_row(store->tables.items[slot->table], slot->row, type);
}

void *tw_get_slowly_(const tw_world *world, uint32_t index, uint32_t generation,
                     const tw_type *type) {
    return tw_get_type(world, (tw_entity){index, generation}, type);
}

// ---- Pending changes ---------------------------------------------------------------------------

static inline void start_change(tw_pending *changes, uint32_t at, tw_entity_slot *slot,
                                uint32_t index, uint32_t to, tw_staged *staged) {
    assert(slot->table >= TW_FIRST_TABLE);
    changes[at] = (tw_pending){index, slot->row, slot->table, to, staged};
    tw_slot_move(slot, TW_SLOT_CHANGING, at);
}

tw_pending *tw_pending_for(tw_store *store, tw_entity entity) {
    tw_entity_slot *slot = &store->slots.items[entity.index];
    if (slot->table != TW_SLOT_CHANGING) {
        TW_RESERVE(store->changes, (size_t)store->changes.count + 1);
        start_change(store->changes.items, store->changes.count++, slot, entity.index, slot->table,
                     NULL);
    }
    return &store->changes.items[slot->row];
}

static size_t staged_size(const tw_type *type) {
    const size_t widest = _Alignof(max_align_t);
    return (tw_staged_offset(type) + type->size + widest - 1) / widest * widest;
}

/// Takes `size` bytes of the stage, which start with a staged value of this type.
static inline tw_staged *take_stage(tw_store *store, size_t size, const tw_type *type) {
    assert(size <= store->stage_left);
    tw_staged *staged = (tw_staged *)store->stage;
    store->stage += size;
    store->stage_left -= size;
    staged->next = NULL;
    staged->type = type->index_;
    return staged;
}

static void stage(tw_store *store, tw_pending *change, tw_value value) {
    // What was dropped in this system goes back where it was.
    uint8_t *room = find_in_row(store->tables.items[change->from], change->row, value.type);
    room = room ? room : find_staged(change, value.type);
    if (!room) {
        if (store->stage_left < staged_size(value.type)) {
            store->stage_left = staged_size(value.type) + STAGE_BYTES;
            store->stage = tw_arena_alloc(&store->staging, store->stage_left);
        }
        tw_staged *staged = take_stage(store, staged_size(value.type), value.type);
        staged->next = change->staged;
        change->staged = staged;
        room = (uint8_t *)staged + tw_staged_offset(value.type);
    }
    tw_value_copy(&store->heap, room, value);
}

// ---- Cosmetic components -----------------------------------------------------------------------
//
// They are added and dropped in place, in the row that the entity has until the system ends. They
// never join the pending changes, whose order decides the order of rows.

/// Adds one that a live entity lacks, or drops one that it has. Returns its cell.
static uint8_t *toggle_cosmetic(tw_store *store, tw_entity entity, const tw_type *type) {
    const tw_entity_slot *slot = &store->slots.items[entity.index];
    tw_table *table = tw_slot_table(store, slot);
    uint32_t row = tw_slot_row(store, slot);
    if (!table->has_cosmetic_changes)
        *TW_PUSH(store->cosmetic_changes) = table;
    table->has_cosmetic_changes = true;
    tw_presence *presence = tw_table_add_optional(table, type->index_);
    tw_presence_keep_visible(presence);
    if (tw_is_present(presence, row)) {
        tw_presence_clear(presence, row);
        tw_uncache_column(table, type->index_);
    } else {
        tw_presence_set(presence, row);
        tw_note_write(table, type->index_);
    }
    return tw_table_cell_of(tw_table_part(table, row), type, row);
}

// ---- Adding and dropping -----------------------------------------------------------------------

/// The table that the entity is bound for; or NULL, logged once, if it cannot be changed so.
static tw_table *table_to_change(const tw_world *world, tw_entity entity, const char *verb,
                                 const tw_type *type) {
    const tw_entity_slot *slot = tw_slot_of(world, entity);
    if (!slot)
        tw_mistake("ecs", "cannot %s %s: the handle is for an entity that %s", verb, type->name,
                   tw_why_not_alive(world, entity));
    return slot && tw_store_accepts(world->store, type) ? tw_slot_target(world->store, slot) : NULL;
}

static void cache_edge(tw_cached_edge *edge, const tw_table *from, const tw_table *to,
                       const tw_type *type) {
    uint32_t offset = (uint32_t)tw_staged_offset(type), size = (uint32_t)staged_size(type);
    if (!from->world->store->is_removing && type != TW_TYPE(tw_parent))
        *edge = (tw_cached_edge){type, from->world, from->index, to->index, offset, size};
}

/// Whether a live entity has this component. `table` is the one that it is bound for.
static bool has(const tw_table *table, tw_entity entity, const tw_type *type) {
    if (tw_is_optional(type))
        return tw_get_type(table->world, entity, type) != NULL;
    return tw_table_data(table, type->index_) != NULL;
}

static void add_value(tw_world *world, tw_entity entity, tw_value value, tw_hooked **hooks) {
    tw_store *store = world->store;
    tw_table *table = table_to_change(world, entity, "add", value.type);
    if (!table)
        return;
    if (has(table, entity, value.type)) {
        tw_value_copy(&store->heap, tw_get_type(world, entity, value.type), value);
        return;
    }
    if (tw_is_dying(world, entity)) {
        tw_mistake("ecs", "cannot add %s to %s, whose removing hooks have run", value.type->name,
                   tw_label_entity(world, entity).text);
        return;
    }
    if (tw_is_optional(value.type)) {
        tw_value_copy(&store->heap, toggle_cosmetic(store, entity, value.type), value);
        tw_note_added(store, hooks, value.type);
        return;
    }

    const tw_table *to = tw_table_like(world, table, value.type->index_);
    tw_pending *change = tw_pending_for(store, entity);
    change->to = to->index;
    stage(store, change, value);
    if (store->types[value.type->index_].hooks.added)
        tw_note_added(store, hooks, value.type);
    else if (value.type != TW_TYPE(tw_transform) && !value.type->has_containers_)
        cache_edge(&store->add_edge, table, to, value.type);
    if (value.type == TW_TYPE(tw_transform))
        stage(store, change, TW(tw_last_transform));
}

TW_NO_INLINE static void add_in_full(tw_world *world, tw_entity entity, const tw_value *values) {
    if (!tw_may_change(world, "tw_add"))
        return;
    tw_hooked *hooks = NULL;
    for (const tw_value *value = values; value->type; value++) {
        add_value(world, entity, *value, &hooks);
        if (value->type == TW_TYPE(tw_parent))
            tw_family_update(world, entity);
    }
    if (hooks)
        tw_run_added_hooks(world->store, entity, hooks);
}

/// Returns false if this very hook is running already, whose caller will do the dropping.
static bool run_removing_hook(tw_world *world, tw_entity entity, const tw_type *type) {
    tw_store *store = world->store;
    for (const tw_dropping *outer = store->dropping; outer; outer = outer->outer)
        if (outer->slot == entity.index && outer->type == type->index_)
            return false;
    tw_dropping dropping = {store->dropping, entity.index, type->index_};
    store->dropping = &dropping;
    tw_run_hook(store->types[type->index_].hooks.removing, world, entity, type);
    store->dropping = dropping.outer;
    return true;
}

TW_NO_INLINE static void drop_in_full(tw_world *world, tw_entity entity, const tw_type *type) {
    if (!tw_may_change(world, "tw_drop"))
        return;
    tw_store *store = world->store;
    tw_table *table = table_to_change(world, entity, "drop", type);
    if (!table || !has(table, entity, type) || tw_is_dying(world, entity))
        return;
    bool has_hook = store->types[type->index_].hooks.removing != NULL;
    if (has_hook && !run_removing_hook(world, entity, type))
        return;
    if (tw_is_optional(type)) {
        toggle_cosmetic(store, entity, type);
        return;
    }

    tw_pending *change = tw_pending_for(store, entity);
    const tw_table *bound_for = store->tables.items[change->to]; // The hook may have changed it.
    const tw_table *to = tw_table_like(bound_for->world, bound_for, type->index_);
    change->to = to->index;
    if (!has_hook)
        cache_edge(&store->drop_edge, table, to, type);
    if (type == TW_TYPE(tw_parent))
        tw_family_update(world, entity);
}

// ---- Cached edges ------------------------------------------------------------------------------
//
// Changes mostly come from a query, so one is much like the last. All else, mistakes included, is
// left to the functions above.

/// The entity's slot, if it is alive and has not left the edge's table; otherwise NULL.
static inline tw_entity_slot *slot_in(tw_slots_ slots, uint32_t table, tw_entity entity) {
    tw_entity_slot *slot = entity.index < slots.count ? &slots.items[entity.index] : NULL;
    return slot && slot->generation == entity.generation && slot->table == table ? slot : NULL;
}

static inline bool fits_edge(const tw_cached_edge *edge, const tw_world *world,
                             const tw_type *type) {
    return edge->type == type && edge->world == world &&
           world->store->changes.count < world->store->changes.capacity;
}

static inline bool add_fits_edge(const tw_world *world, const tw_value *values) {
    const tw_store *store = world->store;
    return values[0].type && !values[1].type &&
           fits_edge(&store->add_edge, world, values[0].type) &&
           store->stage_left >= store->add_edge.staged_size;
}

void tw_add_values(tw_world *world, tw_entity entity, const tw_value *values) {
    tw_entity_slot *slot = tw_is_stepping(world) && add_fits_edge(world, values)
                               ? slot_in(world->store->slots, world->store->add_edge.from, entity)
                               : NULL;
    if (!slot) {
        add_in_full(world, entity, values);
        return;
    }
    tw_store *store = world->store;
    tw_staged *staged = take_stage(store, store->add_edge.staged_size, values->type);
    start_change(store->changes.items, store->changes.count++, slot, entity.index,
                 store->add_edge.to, staged);
    tw_value_place((uint8_t *)staged + store->add_edge.value_offset, *values);
}

void tw_drop_type(tw_world *world, tw_entity entity, const tw_type *type) {
    tw_entity_slot *slot = tw_is_stepping(world) && fits_edge(&world->store->drop_edge, world, type)
                               ? slot_in(world->store->slots, world->store->drop_edge.from, entity)
                               : NULL;
    if (!slot) {
        drop_in_full(world, entity, type);
        return;
    }
    tw_store *store = world->store;
    start_change(store->changes.items, store->changes.count++, slot, entity.index,
                 store->drop_edge.to, NULL);
}

// ---- Whole selections --------------------------------------------------------------------------

static uint32_t at_most(size_t limit, uint32_t count) {
    return limit < count ? (uint32_t)limit : count;
}

/// Sends the first entities of a list along the edge, as far as they are in its table and there is
/// room, and returns how many. Their staged values, if any, are left to the caller.
static uint32_t follow_edge(tw_store *store, tw_cached_edge edge, const tw_entity *entities,
                            uint32_t count) {
    const tw_slots_ slots = store->slots;
    tw_pending *changes = store->changes.items;
    uint32_t first = store->changes.count;
    uint32_t done = 0;
    for (count = at_most(store->changes.capacity - first, count); done < count; done++) {
        tw_entity_slot *slot = slot_in(slots, edge.from, entities[done]);
        if (!slot)
            break;
        start_change(changes, first + done, slot, entities[done].index, edge.to, NULL);
    }
    store->changes.count = first + done;
    return done;
}

static uint32_t add_along_edge(tw_store *store, const tw_entity *entities, uint32_t count,
                               tw_value value) {
    const tw_cached_edge edge = store->add_edge;
    tw_pending *changes = store->changes.items + store->changes.count;
    count =
        follow_edge(store, edge, entities, at_most(store->stage_left / edge.staged_size, count));
    if (count == 0)
        return 0;
    uint8_t *first = (uint8_t *)take_stage(store, (size_t)count * edge.staged_size, value.type);
    tw_value_place(first + edge.value_offset, value);
    for (size_t i = 0; i < count; i++) {
        uint8_t *staged = first + i * edge.staged_size;
        tw_move_bytes(staged, first, edge.staged_size);
        changes[i].staged = (tw_staged *)staged;
    }
    return count;
}

void tw_add_all_values(tw_world *world, tw_selection selection, const tw_value *values) {
    if (!tw_may_change(world, "tw_add_all"))
        return;
    for (int i = 0; i < selection.count;) {
        add_in_full(world, selection.entities[i++], values);
        if (add_fits_edge(world, values))
            i += (int)add_along_edge(world->store, selection.entities + i,
                                     (uint32_t)(selection.count - i), *values);
    }
}

void tw_drop_all_type(tw_world *world, tw_selection selection, const tw_type *type) {
    if (!tw_may_change(world, "tw_drop_all"))
        return;
    tw_store *store = world->store;
    for (int i = 0; i < selection.count;) {
        drop_in_full(world, selection.entities[i++], type);
        if (fits_edge(&store->drop_edge, world, type))
            i += (int)follow_edge(store, store->drop_edge, selection.entities + i,
                                  (uint32_t)(selection.count - i));
    }
}
