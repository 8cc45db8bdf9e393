// Removing entities. `tw_remove` only flags one. The step's end runs the removing hooks of all that
// are flagged, and only then frees any, so a hook can still read whatever goes with its entity.
#include "sim/ecs/family/links.h"
#include "sim/ecs/tables/swap_remove.h"
#include <string.h>

bool tw_is_flagged(const tw_world *world, tw_entity entity) {
    return world && tw_slot_removal(world->store, entity.index) != TW_REMOVAL_NONE &&
           tw_slot_of(world, entity);
}

bool tw_is_dying(const tw_world *world, tw_entity entity) {
    return tw_slot_removal(world->store, entity.index) == TW_REMOVAL_DYING;
}

void tw_slot_flag(tw_store *store, uint32_t index) {
    assert(tw_slot_removal(store, index) == TW_REMOVAL_NONE);
    uint32_t known = store->removals.count;
    if (index >= known) {
        TW_RESERVE(store->removals, store->slots.capacity);
        store->removals.count = store->slots.capacity;
        memset(store->removals.items + known, TW_REMOVAL_NONE, store->removals.count - known);
    }
    *TW_PUSH(store->flagged) = index;
    store->removals.items[index] = TW_REMOVAL_FLAGGED;
}

TW_NO_INLINE static bool remove_in_full(tw_world *world, tw_entity entity) {
    if (!tw_may_change(world, "tw_remove") || !tw_slot_of(world, entity) ||
        tw_slot_removal(world->store, entity.index) != TW_REMOVAL_NONE ||
        !tw_check_not_own(world, entity, "removed"))
        return false;
    tw_store *store = world->store;
    tw_slot_flag(store, entity.index);
    // The list's new tail is the queue of a breadth-first walk, so no depth can overflow the stack.
    for (uint32_t next = store->flagged.count - 1; next < store->flagged.count; next++) {
        uint32_t child = tw_links_of(store, store->flagged.items[next]).first_child;
        for (; child != 0; child = store->links.items[child].next)
            if (tw_slot_removal(store, child) == TW_REMOVAL_NONE)
                tw_slot_flag(store, child);
    }
    return true;
}

/// Most removals are of a live entity with no children, and find room.
bool tw_remove(tw_world *world, tw_entity entity) {
    if (!tw_is_stepping(world))
        return remove_in_full(world, entity);
    tw_store *store = world->store;
    uint32_t index = entity.index;
    if (!TW_LIKELY_(index < store->removals.count &&
                    store->removals.items[index] == TW_REMOVAL_NONE && tw_slot_of(world, entity) &&
                    index != world->own.index && tw_links_of(store, index).first_child == 0 &&
                    store->flagged.count < store->flagged.capacity))
        return remove_in_full(world, entity);
    store->flagged.items[store->flagged.count++] = index;
    store->removals.items[index] = TW_REMOVAL_FLAGGED;
    return true;
}

static void run_removing_hooks(tw_store *store, uint32_t index) {
    const tw_entity_slot *slot = &store->slots.items[index];
    store->removals.items[index] = TW_REMOVAL_DYING;
    if (!tw_slot_target(store, slot)->has_removing_hook &&
        !tw_slot_table(store, slot)->has_removing_hook)
        return;
    // Listed first, since a hook may give the table another column.
    tw_list_components(store, index, &store->hooked_list);
    for (uint32_t i = 0; i < store->hooked_list.count; i++) {
        const tw_hooks *hooks = &store->types[store->hooked_list.items[i]].hooks;
        if (hooks->removing)
            hooks->removing(tw_slot_world(store, index), tw_slot_entity(store, index));
    }
}

/// Frees the first entities of a list, as far as they share a table, and returns how many.
static uint32_t free_some(tw_store *store, const uint32_t *indices, uint32_t count) {
    tw_entity_slot *slots = store->slots.items;
    tw_table *table = store->tables.items[slots[indices[0]].table];
    uint32_t table_index = table->index;
    tw_removed_rows gone;
    tw_swap_remove_start(&gone, table);
    uint32_t *free_end = store->free_slots.items + store->free_slots.count;
    uint32_t most = count < TW_MOST_REMOVED_ROWS ? count : TW_MOST_REMOVED_ROWS;
    uint32_t done = 0;
    for (; done < most; done++) {
        uint32_t index = indices[done];
        tw_entity_slot slot = slots[index];
        if (slot.table != table_index)
            break;
        if (done + 2 * TW_LOOK_AHEAD < count) {
            __builtin_prefetch(&slots[indices[done + 2 * TW_LOOK_AHEAD]]);
            tw_entity_slot soon = slots[indices[done + TW_LOOK_AHEAD]];
            __builtin_prefetch(&gone.entities[soon.table == table_index ? soon.row : 0]);
        }
        assert(tw_links_of(store, index).first_child == 0);
        uint16_t generation = (uint16_t)(slot.generation + 1);
        tw_swap_remove(&gone, done, slots, slot.row);
        slots[index] = tw_slot_make(generation, TW_SLOT_FREE, 0);
        *free_end = index;
        free_end += generation != 0; // Or the slot retires.
    }
    store->free_slots.count = (uint32_t)(free_end - store->free_slots.items);
    tw_swap_remove_finish(&gone, done, NULL);
    return done;
}

static void run_all_removing_hooks(tw_store *store) {
    // Hooks may flag more. Only hooks that spawn what they then remove can get this far.
    const size_t endless = (size_t)store->slots.count * 2 + 100000;
    store->is_removing = true;
    store->add_edge.type = store->drop_edge.type = NULL;
    for (uint32_t i = 0; i < store->flagged.count; i++) {
        if (i == endless) {
            tw_mistake("ecs",
                       "removing hooks keep spawning and removing entities; the rest are skipped");
            break;
        }
        run_removing_hooks(store, store->flagged.items[i]);
    }
    store->is_removing = false;
}

void tw_store_remove_flagged(tw_store *store) {
    if (store->flagged.count > 0 && store->has_removing_hook)
        run_all_removing_hooks(store);
    tw_store_commit(store);

    const uint32_t *flagged = store->flagged.items;
    uint32_t count = store->flagged.count;
    TW_RESERVE(store->free_slots, (size_t)store->free_slots.count + count);
    for (uint32_t i = 0; store->links.count > 0 && i < count; i++)
        tw_family_unlink(store, flagged[i]);
    for (uint32_t i = 0; i < count;)
        i += free_some(store, flagged + i, count - i);
    uint8_t *removals = store->removals.items;
    for (uint32_t i = 0; i < count; i++)
        removals[flagged[i]] = TW_REMOVAL_NONE;
    store->flagged.count = 0;
}

void tw_store_close_world(tw_world *world) {
    tw_store_commit(world->store);
    tw_wake_world(world);
    world->is_closing = true;
    world->own = (tw_entity){0};
    TW_EACH(world, (tw_entity, entity))
        tw_remove(world, entity);
    tw_store_remove_flagged(world->store);
    tw_events_clear(&world->events);
    tw_world_drop_caches(world, false);
    world->is_closing = world->is_open = false;
    if (world->index < world->store->open_below)
        world->store->open_below = world->index;
}

bool tw_store_has_flagged(const tw_store *store) {
    return store->flagged.count > 0;
}
