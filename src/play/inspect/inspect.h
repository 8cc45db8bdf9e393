// Looking at a game without changing it. Its state can be read as an outline, a tree of named
// values that dumps print and compare/ compares; and it can be checked for faults, which are a
// logged error, a NaN or a broken invariant.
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

/// In quotes. Bytes that are not UTF-8 become U+FFFD. Returns false if the text then has that.
bool tw_json_string(tw_buffer *out, const char *text, size_t length);

/// With the fewest digits that read back the same, in any locale. JSON has no NaN or infinity, so
/// those are strings.
void tw_json_number(tw_buffer *out, double number, bool is_float);

typedef struct tw_error_watch {
    tw_log_desc log;  ///< The game's own, which still gets every entry.
    tw_failure first; ///< The text of the first error.
    bool has_error;
} tw_error_watch;

/// Notes the errors that the game logs from now on, its exit hooks' too. `watch` must outlive it.
void tw_watch_errors(tw_game *game, tw_error_watch *watch);

/// Fails if the game is at fault, in the words that a walk would use. Call it between steps.
bool tw_check_for_faults(tw_game *game, const tw_error_watch *watch, tw_failure *failure);

/// Fails if the game logged an error as it was destroyed. Call it only if it had no fault before.
bool tw_check_clean_exit(const tw_error_watch *watch, tw_failure *failure);
