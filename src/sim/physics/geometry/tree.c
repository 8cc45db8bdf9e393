// The dynamic tree's insertion, removal and search. A leaf goes where it adds the least perimeter
// (Goldsmith and Salmon, 1987), and rotations on the way back up keep the tree good (Kensler, 2008;
// Catto, "Dynamic BVH", GDC 2019).
#include "sim/physics/geometry/tree.h"
#include "sim/reflect/engine_types.h"
#include <assert.h>

TW_ENGINE_STRUCT(tw_tree_node, (tw_bounds, bounds), children, parent, height);
TW_ENGINE_STRUCT(tw_tree, root, first_free, used);

/// How much two siblings' heights may differ. This keeps a search within its stack.
enum {
    MAX_IMBALANCE = 4
};

/// Half the perimeter, to which the chance that a search meets the bounds is proportional.
static float cost_of(tw_bounds bounds) {
    return (bounds.high.x - bounds.low.x) + (bounds.high.y - bounds.low.y);
}

static int allocate_node(tw_tree *tree, const tw_tree_node *nodes) {
    int node = tree->first_free;
    if (node == 0)
        return ++tree->used;
    assert(node > 0 && node <= tree->used);
    tree->first_free = nodes[node].parent;
    return node;
}

static void free_node(tw_tree *tree, tw_tree_node *nodes, int node) {
    nodes[node] = (tw_tree_node){.parent = tree->first_free};
    tree->first_free = node;
}

/// What points down at `node`.
static int *link_to(tw_tree *tree, tw_tree_node *nodes, int node) {
    int parent = nodes[node].parent;
    int *link = parent ? &nodes[parent].children[nodes[parent].children[1] == node] : &tree->root;
    assert(*link == node);
    return link;
}

static void fit(tw_tree_node *nodes, int node) {
    assert(nodes[node].children[0] != 0 && nodes[node].children[1] != 0);
    const tw_tree_node *a = &nodes[nodes[node].children[0]], *b = &nodes[nodes[node].children[1]];
    nodes[node].bounds = tw_bounds_union(a->bounds, b->bounds);
    nodes[node].height = 1 + (a->height > b->height ? a->height : b->height);
}

static bool is_balanced(int a, int b) {
    return a - b <= MAX_IMBALANCE && b - a <= MAX_IMBALANCE;
}

/// Swaps a child of `node`, the uncle, with a child of its other child, the nephew, if that
/// balances the tree or shrinks it. The gain is in the node between them, as no other changes.
static void rotate(tw_tree_node *nodes, int node) {
    int *children = nodes[node].children, *best_uncle = NULL, *best_nephew = NULL;
    float best_gain = 0;
    for (int side = 0; side < 2; side++) {
        tw_tree_node *uncle = &nodes[children[side]], *other = &nodes[children[!side]];
        bool must = other->height > uncle->height + MAX_IMBALANCE;
        for (int pick = 0; other->height > 0 && pick < 2; pick++) {
            const tw_tree_node *rises = &nodes[other->children[pick]];
            const tw_tree_node *stays = &nodes[other->children[!pick]];
            int sunk = 1 + (uncle->height > stays->height ? uncle->height : stays->height);
            float gain =
                cost_of(other->bounds) - cost_of(tw_bounds_union(uncle->bounds, stays->bounds));
            bool fits =
                is_balanced(uncle->height, stays->height) && is_balanced(sunk, rises->height);
            if (must ? rises->height >= stays->height : fits && gain > best_gain) {
                best_gain = must ? 1e30f : gain;
                best_uncle = &children[side];
                best_nephew = &other->children[pick];
            }
        }
    }
    if (!best_uncle)
        return;
    int uncle = *best_uncle, nephew = *best_nephew, between = nodes[nephew].parent;
    *best_uncle = nephew;
    *best_nephew = uncle;
    nodes[nephew].parent = node;
    nodes[uncle].parent = between;
    fit(nodes, between);
}

/// The leaf at the end of the path on which `bounds` adds the least.
static int best_sibling(const tw_tree *tree, const tw_tree_node *nodes, tw_bounds bounds) {
    int node = tree->root;
    while (nodes[node].height > 0) {
        float costs[2], distances[2];
        for (int i = 0; i < 2; i++) {
            tw_bounds child = nodes[nodes[node].children[i]].bounds;
            tw_vec2 off = tw_vec2_sub(tw_vec2_add(child.low, child.high),
                                      tw_vec2_add(bounds.low, bounds.high));
            costs[i] = cost_of(tw_bounds_union(child, bounds)) - cost_of(child);
            // Whatever it joins below, it is no smaller than itself; a leaf it joins whole.
            costs[i] += cost_of(nodes[nodes[node].children[i]].height > 0 ? bounds : child);
            distances[i] = tw_dot(off, off);
        }
        bool is_second = costs[0] == costs[1] ? distances[1] < distances[0] : costs[1] < costs[0];
        node = nodes[node].children[is_second];
    }
    return node;
}

static void refit_upward(tw_tree_node *nodes, int node) {
    for (; node != 0; node = nodes[node].parent) {
        rotate(nodes, node);
        fit(nodes, node);
    }
}

static void attach(tw_tree *tree, tw_tree_node *nodes, int leaf) {
    if (tree->root == 0) {
        nodes[leaf].parent = 0;
        tree->root = leaf;
        return;
    }
    int sibling = best_sibling(tree, nodes, nodes[leaf].bounds);
    int parent = allocate_node(tree, nodes);
    nodes[parent] = (tw_tree_node){.children = {sibling, leaf}, .parent = nodes[sibling].parent};
    *link_to(tree, nodes, sibling) = parent;
    nodes[sibling].parent = nodes[leaf].parent = parent;
    refit_upward(nodes, parent);
}

static void detach(tw_tree *tree, tw_tree_node *nodes, int leaf) {
    assert(leaf > 0 && leaf <= tree->used && nodes[leaf].height == 0);
    int parent = nodes[leaf].parent;
    if (parent == 0) {
        assert(tree->root == leaf);
        tree->root = 0;
        return;
    }
    int sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    *link_to(tree, nodes, parent) = sibling;
    nodes[sibling].parent = nodes[parent].parent;
    free_node(tree, nodes, parent);
    refit_upward(nodes, nodes[sibling].parent);
}

int tw_tree_insert(tw_tree *tree, tw_tree_node *nodes, tw_bounds bounds, int item) {
    int leaf = allocate_node(tree, nodes);
    nodes[leaf] = (tw_tree_node){.bounds = bounds, .children = {0, item}};
    attach(tree, nodes, leaf);
    return leaf;
}

void tw_tree_remove(tw_tree *tree, tw_tree_node *nodes, int leaf) {
    detach(tree, nodes, leaf);
    free_node(tree, nodes, leaf);
}

void tw_tree_move(tw_tree *tree, tw_tree_node *nodes, int leaf, tw_bounds bounds) {
    detach(tree, nodes, leaf);
    nodes[leaf].bounds = bounds;
    attach(tree, nodes, leaf);
}

// ---- Searching ---------------------------------------------------------------------------------

tw_tree_search tw_tree_find_along(const tw_tree *tree, const tw_tree_node *nodes, tw_bounds bounds,
                                  tw_vec2 motion) {
    return (tw_tree_search){.limit = 1,
                            .nodes = nodes,
                            .bounds = bounds,
                            .motion = motion,
                            .waiting = tree->root != 0,
                            .stack = {tree->root}};
}

tw_tree_search tw_tree_find(const tw_tree *tree, const tw_tree_node *nodes, tw_bounds bounds) {
    return tw_tree_find_along(tree, nodes, bounds, tw_xy(0, 0));
}

bool tw_tree_next(tw_tree_search *search) {
    const tw_tree_node *nodes = search->nodes;
    tw_bounds bounds = search->bounds;
    tw_vec2 motion = tw_vec2_scale(search->motion, search->limit);
    bool moves = motion.x != 0 || motion.y != 0;
    int waiting = search->limit < 0 ? 0 : search->waiting;
    while (waiting > 0) {
        const tw_tree_node *node = &nodes[search->stack[--waiting]];
        if (moves ? !tw_bounds_meet(bounds, motion, node->bounds)
                  : !tw_bounds_overlap(bounds, node->bounds))
            continue;
        if (node->height == 0) {
            search->item = node->children[1];
            search->waiting = waiting;
            return true;
        }
        // A hit in the nearer child may spare the farther one.
        bool is_second_nearer = moves && tw_dot(nodes[node->children[1]].bounds.low, motion) <
                                             tw_dot(nodes[node->children[0]].bounds.low, motion);
        assert(waiting + 2 <= TW_COUNT(search->stack));
        search->stack[waiting++] = node->children[!is_second_nearer];
        search->stack[waiting++] = node->children[is_second_nearer];
    }
    search->waiting = 0;
    return false;
}
