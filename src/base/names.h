// Names for messages: the way back from an id to its name, which is a cache that no result depends
// on, and the name that a mistyped one most likely meant.
#pragma once

#include "base/map.h"
#include "base/memory.h"

/// All zeros is empty.
typedef struct tw_names {
    tw_map index;
    TW_ARRAY(char *) texts;
    struct tw_names *shared; ///< If not NULL, these stay empty, and that is added to and searched.
} tw_names;

/// Keeps a copy of `name` and returns its id.
uint64_t tw_names_add(tw_names *names, const char *name);

/// The name of `id`, which lasts as long as `names`, or NULL.
const char *tw_names_find(const tw_names *names, uint64_t id);
void tw_names_free(tw_names *names);

/// Set `wanted` and leave the rest zero, then offer every valid name.
typedef struct tw_nearest {
    const char *wanted;
    const char *name; ///< The first of the nearest so far, or NULL before any is offered.
    int distance;
} tw_nearest;

/// Nearness is the number of bytes to add, drop, change or swap with a neighbour. ASCII case is
/// ignored, as is all but the first 64 bytes.
void tw_nearest_offer(tw_nearest *nearest, const char *name);
