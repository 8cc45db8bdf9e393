// A run's past, as keyframes and the input of the steps between them. A position counts the steps
// since the timeline began, so loading a slot does not set it back. See docs/inspector.md.
#pragma once

#include "play/replay/recorder.h"

enum {
    TW_TIMELINE_BYTES = 256 << 20,
    TW_TIMELINE_SECONDS = 60, ///< It reaches back at least this far, whatever the budget.
};

typedef struct tw_timeline tw_timeline;

typedef struct tw_timeline_desc {
    size_t budget_bytes;   ///< Default: `TW_TIMELINE_BYTES`.
    bool keeps_start;      ///< Thins out the keyframes instead of forgetting the oldest.
    tw_recorder *recorder; ///< The game's, if it has one.
} tw_timeline_desc;

typedef struct tw_timeline_span {
    uint64_t first, now, last;
} tw_timeline_span;

/// Position 0 is the game as it is. Call all of these between steps.
tw_timeline *tw_timeline_create(tw_game *game, const tw_timeline_desc *desc);

/// NULL is ignored. The game may be gone.
void tw_timeline_destroy(tw_timeline *timeline);

tw_timeline_span tw_timeline_about(const tw_timeline *timeline);
size_t tw_timeline_bytes(const tw_timeline *timeline);

/// Call it after each live step. Those may run only at the last position.
void tw_timeline_add_step(tw_timeline *timeline);

/// Puts the game at the nearest position that is kept. Nothing is logged or requested on the way.
void tw_timeline_seek(tw_timeline *timeline, uint64_t position);

/// Makes the present position the last, in the recording too.
void tw_timeline_drop_future(tw_timeline *timeline);
