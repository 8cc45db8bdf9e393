// Cloning an entity with its descendants, and moving them to another world.
#include "sim/ecs/family/links.h"

/// The slot after `at` in a walk of `root` and its descendants, parents first; 0 at the end.
static uint32_t next_in_subtree(const tw_store *store, uint32_t root, uint32_t at) {
    if (tw_links_of(store, at).first_child != 0)
        return tw_links_of(store, at).first_child;
    while (at != root && tw_links_of(store, at).next == 0)
        at = tw_links_of(store, at).parent;
    return at == root ? 0 : tw_links_of(store, at).next;
}

static bool check_alive(const tw_world *world, tw_entity entity, const char *verb) {
    bool is_alive = tw_is_alive(world, entity);
    if (!is_alive)
        tw_mistake("ecs", "cannot %s an entity that %s", verb, tw_why_not_alive(world, entity));
    return is_alive;
}

static tw_entity clone_one(tw_world *world, tw_entity entity, tw_entity parent) {
    tw_store *store = world->store;
    tw_type_indices *types = &store->type_list;
    tw_list_components(store, entity.index, types);
    tw_value *values = tw_arena_alloc(&store->staging, (types->count + 1) * sizeof *values);
    for (uint32_t i = 0; i < types->count; i++) {
        const tw_type *type = store->types[types->items[i]].type;
        values[i] = (tw_value){type, type == TW_TYPE(tw_parent) ? &parent
                                                                : tw_get_type(world, entity, type)};
    }
    values[types->count] = (tw_value){0};
    return tw_spawn_values(world, values);
}

tw_entity tw_clone(tw_world *world, tw_entity entity) {
    if (!tw_may_change(world, __func__) || !check_alive(world, entity, "clone"))
        return (tw_entity){0};

    // Listed first, since the copies' added hooks may change the family.
    tw_store *store = world->store;
    uint32_t count = 0;
    for (uint32_t at = entity.index; at != 0; at = next_in_subtree(store, entity.index, at))
        count++;
    struct member {
        tw_entity original, copy;
        const struct member *parent;
    } *members = tw_arena_alloc(&store->staging, count * sizeof *members);
    for (uint32_t i = 0, at = entity.index; i < count;
         i++, at = next_in_subtree(store, entity.index, at)) {
        const struct member *parent = i > 0 ? &members[i - 1] : NULL;
        while (parent && parent->original.index != tw_links_of(store, at).parent)
            parent = parent->parent;
        members[i] = (struct member){.original = tw_slot_entity(store, at), .parent = parent};
    }

    for (struct member *it = members; it < members + count; it++)
        if (tw_is_alive(world, it->original))
            it->copy = clone_one(world, it->original,
                                 it->parent ? it->parent->copy : tw_parent_of(world, entity));
    return members[0].copy;
}

void tw_move_to_world(tw_world *world, tw_entity entity, tw_world *to) {
    if (!tw_may_change(world, __func__) || !check_alive(world, entity, "move") || to == world ||
        !tw_check_not_own(world, entity, "moved"))
        return;
    tw_store *store = world->store;
    if (!to || to->store != store || !to->is_open || to->is_closing) {
        tw_mistake("ecs", "cannot move %s to a world that has ended, or is not of this game",
                   tw_label_entity(world, entity).text);
        return;
    }

    tw_transform *transform = tw_get(world, entity, tw_transform);
    if (transform)
        *transform = tw_world_transform(world, entity);
    tw_drop(world, entity, tw_parent);
    tw_forget_transform(world, entity);
    for (uint32_t at = entity.index; at != 0; at = next_in_subtree(store, entity.index, at)) {
        tw_pending *change = tw_pending_for(store, tw_slot_entity(store, at));
        change->to = tw_table_like(to, store->tables.items[change->to], 0)->index;
    }
}
