// A dynamic bounding volume tree: a header, and an array of nodes that its owner keeps. Both may
// be in the state, as they hold no pointers. All zeros is an empty tree, and node 0 is never used.
#pragma once

#include "sim/physics/geometry/geometry.h"

typedef struct tw_tree_node {
    tw_bounds bounds;
    int children[2]; ///< A leaf has 0, and then its item.
    int parent;      ///< Or the next free node.
    int height;      ///< 0 for a leaf.
} tw_tree_node;
TW_DECLARE_(tw_tree_node);

typedef struct tw_tree {
    int root;
    int first_free;
    int used; ///< The highest node that has been used.
} tw_tree;
TW_DECLARE_(tw_tree);

enum {
    TW_TREE_HEIGHT = 64 ///< No tree that fits in memory gets so high.
};

/// How many nodes the array must have before an insertion.
static inline int tw_tree_room(const tw_tree *tree) {
    return tree->used + 3;
}

/// Returns a leaf, which stays the same until it is removed.
int tw_tree_insert(tw_tree *tree, tw_tree_node *nodes, tw_bounds bounds, int item);
void tw_tree_remove(tw_tree *tree, tw_tree_node *nodes, int leaf);
void tw_tree_move(tw_tree *tree, tw_tree_node *nodes, int leaf, tw_bounds bounds);

/// Finds what `bounds` meets as it moves by `motion`, which may be zero. The order depends on the
/// tree's history. The tree must not change meanwhile.
///
///     for (tw_tree_search search = tw_tree_find(&tree, nodes, bounds); tw_tree_next(&search);)
typedef struct tw_tree_search {
    int item;    ///< What was found.
    float limit; ///< The fraction of the motion that still matters. It may be lowered.
    const tw_tree_node *nodes;
    tw_bounds bounds;
    tw_vec2 motion;
    int waiting;
    int stack[96];
} tw_tree_search;

tw_tree_search tw_tree_find(const tw_tree *tree, const tw_tree_node *nodes, tw_bounds bounds);
tw_tree_search tw_tree_find_along(const tw_tree *tree, const tw_tree_node *nodes, tw_bounds bounds,
                                  tw_vec2 motion);
bool tw_tree_next(tw_tree_search *search);

/// Whether `moving` meets `still` on its way along `motion`.
static inline bool tw_bounds_meet(tw_bounds moving, tw_vec2 motion, tw_bounds still) {
    if (!tw_bounds_overlap(tw_bounds_union(moving, tw_bounds_moved(moving, motion)), still))
        return false;
    // The one other axis that can part them lies across the motion. Lengths here are doubled.
    tw_vec2 low = tw_vec2_sub(still.low, moving.high), high = tw_vec2_sub(still.high, moving.low);
    float reach = tw_abs(motion.y) * (high.x - low.x) + tw_abs(motion.x) * (high.y - low.y);
    return tw_abs(tw_cross(motion, tw_vec2_add(low, high))) <= reach * 1.0001f;
}
