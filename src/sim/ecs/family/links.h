// Keeps the store's links in step with the `tw_parent` components.
#pragma once

#include "sim/ecs/internal.h"

/// The links of a slot. One that has never had a relative has none.
static inline tw_links tw_links_of(const tw_store *store, uint32_t slot) {
    return slot < store->links.count ? store->links.items[slot] : (tw_links){0};
}

/// Links `entity` to the parent that it now names, or to none.
void tw_family_update(tw_world *world, tw_entity entity);

/// The same for every entity in the world, to catch writes to the field.
void tw_family_update_all(tw_world *world);

/// Makes a slot that has no parent the last child of another.
void tw_family_link_last(tw_store *store, uint32_t slot, uint32_t parent);

/// Takes a slot out of its parent's list of children.
void tw_family_unlink(tw_store *store, uint32_t slot);
