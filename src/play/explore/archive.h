// The states that the explorer can return to, each kept because it had a feature that was new. This
// is the archive of Go-Explore (Ecoffet and others, "First return, then explore", 2021), whose word
// for a kept state is a cell.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include <tickwork/game.h>

/// Hashes, which may repeat.
typedef TW_ARRAY(uint64_t) tw_features;

/// Replaces `features` with the game's, which must be current. Each is one thing seen in the
/// current state and scenes: a widget, a kind of entity and about how many, a machine's state,
/// about where a named entity is, or a small value in one of the game's own components.
void tw_find_features(const tw_game *game, tw_features *features);

typedef struct tw_archive_cell {
    tw_snapshot *snapshot;
    tw_buffer pending; ///< What a snapshot leaves out: held controls, queued input and messages.
    tw_buffer walk;    ///< The lines of the walk that leads here.
    uint32_t first_feature, feature_end; ///< The indices of the features that were new in it.
    uint32_t visits;
    size_t size; ///< About how many bytes it takes.
} tw_archive_cell;

/// All zeros is empty.
typedef struct tw_archive {
    tw_map indices;                 ///< Of each feature, in the order they were first seen.
    TW_ARRAY(uint32_t) seen_counts; ///< How often each feature has been seen.
    TW_ARRAY(tw_archive_cell) cells;
    size_t size;
    tw_features features; ///< Kept only for its memory.
} tw_archive;

void tw_archive_free(tw_archive *archive);

/// Looks at the game, which must be current. If anything is new, keeps it and returns true.
bool tw_archive_observe(tw_archive *archive, const tw_game *game, const tw_buffer *walk);

/// Puts the game and `walk` back to a kept state, most likely one that has rarely been seen.
void tw_archive_return(tw_archive *archive, tw_random *random, tw_game *game, tw_buffer *walk);
