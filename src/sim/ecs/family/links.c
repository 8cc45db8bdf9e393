// Keeps each entity's list of children in step with the `tw_parent` components, and refuses loops.
#include "sim/ecs/family/links.h"

#include "sim/reflect/engine_types.h"

TW_ENGINE_COMPONENT(tw_parent, entity);

void tw_family_unlink(tw_store *store, uint32_t slot) {
    tw_links child = tw_links_of(store, slot);
    if (child.parent == 0)
        return;
    tw_links *links = store->links.items;
    uint32_t *first = &links[child.parent].first_child;
    links[child.next ? child.next : *first].previous = child.previous;
    *(*first == slot ? first : &links[child.previous].next) = child.next;
    links[slot] = (tw_links){.first_child = child.first_child};
    tw_ancestry_cut(store, slot);
}

void tw_family_link_last(tw_store *store, uint32_t slot, uint32_t parent) {
    assert(slot != 0 && parent != 0 && slot != parent && tw_links_of(store, slot).parent == 0);
    while (store->links.count <= slot || store->links.count <= parent)
        *TW_PUSH(store->links) = (tw_links){0};
    tw_links *links = store->links.items;
    uint32_t first = links[parent].first_child;
    links[slot].parent = parent;
    if (first == 0) {
        links[parent].first_child = links[slot].previous = slot;
    } else {
        links[slot].previous = links[first].previous;
        links[links[first].previous].next = slot;
        links[first].previous = slot;
    }
    tw_ancestry_link(store, slot, parent);
}

static bool may_adopt(const tw_world *world, tw_entity parent, tw_entity child) {
    const char *reason = !tw_is_alive(world, parent) ? tw_why_not_alive(world, parent)
                         : tw_descends_from(world->store, parent.index, child.index)
                             ? "is itself or one of its descendants"
                             : NULL;
    if (reason)
        tw_mistake("ecs", "%s cannot be the child of an entity that %s",
                   tw_label_entity(world, child).text, reason);
    return !reason && tw_check_not_own(world, child, "given a parent");
}

void tw_family_update(tw_world *world, tw_entity entity) {
    tw_parent *named = tw_get(world, entity, tw_parent);
    tw_entity parent = named ? named->entity : (tw_entity){0};
    tw_entity linked = tw_parent_of(world, entity);
    if (tw_same(parent, linked))
        return;
    if (named && !tw_is_none(parent) && !may_adopt(world, parent, entity)) {
        named->entity = linked;
        return;
    }

    tw_family_unlink(world->store, entity.index);
    if (!tw_is_none(parent))
        tw_family_link_last(world->store, entity.index, parent.index);
    if (tw_is_flagged(world, parent))
        tw_remove(world, entity);
    tw_forget_transform(world, entity);
}

void tw_family_update_all(tw_world *world) {
    const tw_store *store = world->store;
    TW_EACH(world, (tw_entity, entity), (const tw_parent, parent))
        if (!tw_same(parent->entity,
                     tw_slot_entity(store, tw_links_of(store, entity.index).parent)))
            tw_family_update(world, entity);
}

tw_entity tw_parent_of(const tw_world *world, tw_entity entity) {
    return tw_slot_of(world, entity)
               ? tw_slot_entity(world->store, tw_links_of(world->store, entity.index).parent)
               : (tw_entity){0};
}

tw_entity tw_first_child(const tw_world *world, tw_entity entity) {
    return tw_slot_of(world, entity)
               ? tw_slot_entity(world->store, tw_links_of(world->store, entity.index).first_child)
               : (tw_entity){0};
}

tw_entity tw_next_sibling(const tw_world *world, tw_entity entity) {
    return tw_slot_of(world, entity)
               ? tw_slot_entity(world->store, tw_links_of(world->store, entity.index).next)
               : (tw_entity){0};
}
