// The states that an explorer can return to, each kept for something that was new in it. This is
// the archive of Go-Explore (Ecoffet and others, "First return, then explore", 2021).
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "play/explore/features.h"

typedef struct tw_outpost {
    tw_snapshot *snapshot;
    tw_buffer waiting; ///< What a snapshot leaves out: held controls, queued input and messages.
    tw_buffer trail;   ///< The lines of the walk that leads here.
    uint32_t first_feature, feature_end; ///< Those that were new in it.
    uint32_t visits;
    size_t size; ///< About how many bytes it takes.
} tw_outpost;

/// All zeros is empty.
typedef struct tw_archive {
    tw_map indices;               ///< Of the features.
    TW_ARRAY(uint32_t) sightings; ///< How often each has been seen.
    TW_ARRAY(tw_outpost) outposts;
    size_t size;
    tw_features features; ///< Kept only for its memory.
} tw_archive;

void tw_archive_free(tw_archive *archive);

/// Looks at the game, which must be selected. If anything is new, keeps it and returns true.
bool tw_archive_observe(tw_archive *archive, const tw_game *game, const tw_buffer *trail);

/// Puts the game and `trail` back to a kept state, most likely one that has rarely been seen.
void tw_archive_return(tw_archive *archive, tw_random *random, tw_game *game, tw_buffer *trail);
