// A game's state as a tree of named values, for people to read. Dumps print it, and the sync test
// and `tickwork diverge` compare two of them.
#pragma once

#include "base/buffer.h"
#include <tickwork/game.h>

typedef enum tw_node_kind {
    TW_NODE_VALUE,
    TW_NODE_OBJECT,
    TW_NODE_ARRAY,
} tw_node_kind;

/// Nodes come depth first, each after its parent. A node's strings last until the visitor returns.
typedef struct tw_node {
    tw_node_kind kind;
    int depth;        ///< 0 for the root.
    const char *key;  ///< NULL in an array, and for the root.
    const char *path; ///< Such as `scene.player.tw_transform.position.x`.
    const char *json; ///< The value, if it is one.
} tw_node;

/// Chooses the fields, and with a NULL `field` the components and events, that are visited.
typedef struct tw_outline_filter {
    bool (*keeps)(const tw_type *type, const tw_field *field, void *user);
    void *user;
} tw_outline_filter;

/// Calls `visit` for each node. `filter` may be NULL; with one, cosmetic streams are left out too.
void tw_outline(const tw_game *game, const tw_outline_filter *filter,
                void (*visit)(const tw_node *node, void *user), void *user);
