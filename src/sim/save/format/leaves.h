// Going through every number, id and handle that a slot would hold.
#pragma once

#include "sim/game/internal.h"

/// A value that has no parts.
typedef struct tw_leaf {
    const tw_type *type;
    void *data;
    const tw_type *owner;  ///< The struct that it is in, directly or in a container; or NULL.
    const tw_field *field; ///< Of `owner`.
} tw_leaf;

/// Covers the game's progress, scenes, events, and components but for those of flagged entities.
void tw_visit_leaves(tw_game *game, void (*visit)(tw_leaf leaf, void *user), void *user);
