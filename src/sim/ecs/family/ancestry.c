// Whether one entity descends from another, in logarithmic time however deep the family is. Walking
// up would make it quadratic to give each link of a long chain another parent.
//
// It is a link-cut tree (Sleator and Tarjan, 1983) that mirrors the store's links. It is built when
// a family is first found to be deep. It is no part of the state, and emptying it is always safe.
#include "sim/ecs/family/links.h"

enum {
    SHALLOW_DEPTH = 32
};

/// The forest is split into paths, each a splay tree ordered by depth. Slot 0 stands for none.
typedef struct tw_ancestry_node {
    uint32_t up;       ///< In its splay tree; or, from that tree's root, the path's parent.
    uint32_t sides[2]; ///< The nodes nearer the family's root, and those further.
} tw_ancestry_node;

static bool is_splay_root(const tw_ancestry_node *nodes, uint32_t at) {
    const tw_ancestry_node *up = &nodes[nodes[at].up];
    return up->sides[0] != at && up->sides[1] != at;
}

static bool side_of(const tw_ancestry_node *nodes, uint32_t at) {
    return nodes[nodes[at].up].sides[1] == at;
}

static void rotate_up(tw_ancestry_node *nodes, uint32_t at) {
    uint32_t up = nodes[at].up;
    bool side = side_of(nodes, at);
    uint32_t between = nodes[at].sides[!side];
    if (!is_splay_root(nodes, up))
        nodes[nodes[up].up].sides[side_of(nodes, up)] = at;
    nodes[at].up = nodes[up].up;
    nodes[at].sides[!side] = up;
    nodes[up].up = at;
    nodes[up].sides[side] = between;
    if (between != 0)
        nodes[between].up = up;
}

static void splay(tw_ancestry_node *nodes, uint32_t at) {
    while (!is_splay_root(nodes, at)) {
        uint32_t up = nodes[at].up;
        if (!is_splay_root(nodes, up))
            rotate_up(nodes, side_of(nodes, at) == side_of(nodes, up) ? up : at);
        rotate_up(nodes, at);
    }
}

/// Makes the path from the family's root to `slot` one splay tree, with `slot` at its top.
static void expose(tw_ancestry_node *nodes, uint32_t slot) {
    for (uint32_t at = slot, below = 0; at != 0; below = at, at = nodes[at].up) {
        splay(nodes, at);
        nodes[at].sides[1] = below;
    }
    splay(nodes, slot);
}

bool tw_descends_from(tw_store *store, uint32_t slot, uint32_t ancestor) {
    // With no children it is nobody's ancestor, which is so of every new entity.
    if (tw_links_of(store, ancestor).first_child == 0)
        return slot == ancestor;
    for (uint32_t at = slot, depth = 0; depth < SHALLOW_DEPTH; depth++) {
        if (at == 0 || at == ancestor)
            return at == ancestor;
        at = tw_links_of(store, at).parent;
    }

    // At first, each path is a single entity.
    for (uint32_t i = store->ancestry.count; i < store->links.count; i++)
        *TW_PUSH(store->ancestry) = (tw_ancestry_node){.up = store->links.items[i].parent};
    tw_ancestry_node *nodes = store->ancestry.items;
    expose(nodes, slot);
    splay(nodes, ancestor);
    return !is_splay_root(nodes, slot);
}

void tw_ancestry_link(tw_store *store, uint32_t slot, uint32_t parent) {
    if (store->ancestry.count == 0)
        return;
    while (store->ancestry.count < store->links.count)
        *TW_PUSH(store->ancestry) = (tw_ancestry_node){0};
    tw_ancestry_node *nodes = store->ancestry.items;
    expose(nodes, slot);
    expose(nodes, parent);
    nodes[slot].up = parent;
}

void tw_ancestry_cut(tw_store *store, uint32_t slot) {
    if (store->ancestry.count == 0)
        return;
    tw_ancestry_node *nodes = store->ancestry.items;
    expose(nodes, slot);
    nodes[nodes[slot].sides[0]].up = 0;
    nodes[slot].sides[0] = 0;
}
