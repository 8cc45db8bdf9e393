// Whether one entity descends from another, in logarithmic time however deep the family is. Walking
// up would make it quadratic to give each link of a long chain another parent.
//
// It is a link-cut tree (Sleator and Tarjan, 1983) that mirrors the store's links. It is built when
// a family is first found to be deep, and is no part of the state.
#pragma once

#include "base/memory.h"

struct tw_store;

/// The forest is split into paths, each a splay tree ordered by depth. Slot 0 stands for none.
typedef struct tw_ancestry_node {
    uint32_t up;       ///< In its splay tree; or, from that tree's root, the path's parent.
    uint32_t sides[2]; ///< Those nearer the family's root, and those further.
} tw_ancestry_node;

/// By slot. It is empty until it is built, and emptying it is always safe.
typedef TW_ARRAY(tw_ancestry_node) tw_ancestry;

/// Whether `ancestor` is `slot`, its parent, or so on up.
bool tw_descends_from(struct tw_store *store, uint32_t slot, uint32_t ancestor);

/// Each follows a change to the links.
void tw_ancestry_link(struct tw_store *store, uint32_t slot, uint32_t parent);
void tw_ancestry_cut(struct tw_store *store, uint32_t slot);
