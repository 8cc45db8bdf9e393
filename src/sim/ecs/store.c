// Making and destroying a store and its worlds, and the checks that come before any change to one.

#include "sim/ecs/internal.h"

tw_store *tw_store_create(tw_context *context) {
    tw_store *store = TW_NEW(tw_store);
    store->context = context;
    store->type_count = tw_registry_count();
    store->types = TW_NEW_ARRAY(tw_registered, store->type_count);
    for (uint32_t i = 0; i < store->type_count; i++)
        store->types[i] = *tw_registry_at(i);
    tw_reserve_slots(store, 1);
    store->births[0] = 0;
    *TW_PUSH(store->slots) = (tw_entity_slot){0};
    tw_directory_create(store);
    return store;
}

tw_heap *tw_store_heap(tw_store *store) {
    return &store->heap;
}

uint32_t tw_store_type_count(const tw_store *store) {
    return store->type_count;
}

const tw_registered *tw_store_type(const tw_store *store, uint32_t index) {
    assert(index < store->type_count);
    return &store->types[index];
}

void *tw_system_alloc(const tw_world *world, size_t size) {
    return tw_arena_alloc(&world->store->staging, size);
}

static void destroy_world(tw_world *world) {
    tw_world_drop_caches(world, true);
    tw_events_free(&world->events);
    for (uint32_t type = 1; type < world->store->type_count; type++) {
        if (world->tables_with[type] != &world->store->no_tables) {
            tw_table_list_free(world->tables_with[type]);
            tw_free(world->tables_with[type]);
        }
    }
    tw_free(world->tables_with);
    tw_table_list_free(&world->tables);
    tw_table_list_free(&world->to_finish);
    tw_free(world);
}

void tw_store_destroy(tw_store *store) {
    for (uint32_t i = TW_FIRST_TABLE; i < store->tables.count; i++)
        if (store->tables.items[i])
            tw_table_destroy(store->tables.items[i]);
    for (uint32_t i = 0; i < store->worlds.count; i++)
        destroy_world(store->worlds.items[i]);
    tw_directory_destroy(store);
    tw_map_free(&store->catalog.index_by_key);
    tw_pool_free(&store->pool);
    tw_old_columns_free(&store->old_columns);
    tw_heap_free(&store->heap);
    tw_arena_free(&store->staging);
    tw_free(store->types);
    tw_free(store->slots.items);
    tw_free(store->births);
    tw_free(store->free_slots.items);
    tw_free(store->removals.items);
    tw_free(store->links.items);
    tw_free(store->ancestry.items);
    tw_free(store->flagged.items);
    tw_free(store->worlds.items);
    tw_free(store->awake_worlds.items);
    tw_free(store->unsettled.items);
    tw_free(store->cosmetic_changes.items);
    tw_free(store->unsettled_lists.items);
    tw_free(store->changes.items);
    tw_free(store->column_list.items);
    tw_free(store->hooked_list.items);
    tw_free(store->type_list.items);
    tw_free(store);
}

tw_world *tw_store_world_at(const tw_store *store, uint32_t index) {
    return index < store->worlds.count ? store->worlds.items[index] : NULL;
}

tw_world *tw_store_world(tw_store *store, uint32_t index) {
    while (store->worlds.count <= index) {
        tw_world *world = TW_NEW(tw_world);
        world->store = store;
        world->context = store->context;
        world->births = &store->births;
        world->index = store->worlds.count;
        world->quiet_steps = TW_STEPS_TO_SLEEP;
        world->directory = (tw_directory_){&store->slots, store->directory.by_type,
                                           store->type_count, world->index + 1};
        world->tables_with = TW_NEW_ARRAY(tw_table_list *, store->type_count);
        for (uint32_t type = 0; type < store->type_count; type++)
            world->tables_with[type] = type == 0 ? &world->tables : &store->no_tables;
        *TW_PUSH(store->worlds) = world;
    }
    return store->worlds.items[index];
}

tw_world *tw_store_open_world(tw_store *store) {
    for (;; store->open_below++) {
        tw_world *world = tw_store_world(store, store->open_below);
        if (!world->is_open) {
            world->is_open = true;
            tw_wake_world(world);
            return world;
        }
    }
}

bool tw_check_change(const tw_world *world, const char *function) {
    if (!world || !world->is_open) {
        tw_mistake("ecs", "%s was given %s", function,
                   world ? "a world that has ended" : "a NULL world");
        return false;
    }
    // Only this thread's own game can be drawing, or in a frame hook.
    const tw_context *context = tw_context_current();
    bool is_watching =
        context && context->activity != TW_IN_STEP && tw_thread_heap == &world->store->heap;
    return !is_watching || tw_context_for(function, TW_IN_STEP);
}

bool tw_check_not_own(const tw_world *world, tw_entity entity, const char *verb) {
    if (!tw_same(entity, world->own))
        return true;
    tw_mistake("ecs", "%s cannot be %s: it is its world's own entity",
               tw_label_entity(world, entity).text, verb);
    return false;
}

bool tw_store_accepts(const tw_store *store, const tw_type *type) {
    if (type->is_component && tw_store_knows(store, type))
        return true;
    tw_mistake("ecs", "an entity cannot have a %s, which %s", type->name,
               type->is_component ? "was not registered before the game was made"
                                  : "is not described with TW_COMPONENT");
    return false;
}
