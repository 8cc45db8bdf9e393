// The links between parents and children. They follow the `tw_parent` components, and add the order
// of siblings.
#pragma once

#include "sim/ecs/internal.h"

/// The links of a slot. One that has never had a relative has none.
static inline tw_links tw_links_of(const tw_store *store, uint32_t slot) {
    return slot < store->links.count ? store->links.items[slot] : (tw_links){0};
}

/// Links `entity` to the parent that it now names, or to none.
void tw_family_update(tw_world *world, tw_entity entity);

/// Makes a slot that has no parent the last child of another.
void tw_family_link_last(tw_store *store, uint32_t slot, uint32_t parent);

/// Takes a slot out of its parent's list of children.
void tw_family_unlink(tw_store *store, uint32_t slot);

/// Whether `ancestor` is `slot`, its parent, or so on up.
bool tw_descends_from(tw_store *store, uint32_t slot, uint32_t ancestor);

/// Each follows a change to the links.
void tw_ancestry_link(tw_store *store, uint32_t slot, uint32_t parent);
void tw_ancestry_cut(tw_store *store, uint32_t slot);
