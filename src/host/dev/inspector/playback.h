// The inspector's control of when the game steps: pausing, speed, rewinding and edits. It needs no
// window.
#pragma once

#include "host/dev/development.h"
#include "host/dev/inspector/monitor.h"
#include "play/replay/timeline.h"

/// Set `run` and `monitor`, and leave the rest zero.
typedef struct tw_playback {
    tw_inspected_run run;
    tw_monitor *monitor;
    tw_timeline *timeline;
    bool is_watched; ///< The inspector is open, so systems are timed and a replay's end waits.
    bool is_paused;
    int doublings; ///< The speed is 2 to this power.
    uint64_t goal; ///< Of a seek into what a replay has not played yet; otherwise 0.

    TW_ARRAY(char *) edits; ///< Shown already, and waiting for the next step.
    tw_snapshot *unedited;  ///< The game before those, or NULL if there are none.

    bool defers_end; ///< The driver has ended the run, which waits for the inspector to close.
    bool had_quit;   ///< The game had quit too.
} tw_playback;

void tw_playback_free(tw_playback *playback);

/// Whether a walk or a replay plays. Then nothing can be edited, and the future is never dropped.
bool tw_playback_is_driven(const tw_playback *playback);

/// With a replay, `last` is the end of the file.
tw_timeline_span tw_playback_span(tw_playback *playback);

/// For each frame, and the timer: runs the steps that are due. False if it is paused.
bool tw_playback_run(tw_playback *playback, int count);

/// No longer watched, the game goes on from where it is, at its own speed.
void tw_playback_watch(tw_playback *playback, bool is_watched);
void tw_playback_pause(tw_playback *playback, bool is_paused);
void tw_playback_change_speed(tw_playback *playback, int doublings);
double tw_playback_speed(const tw_playback *playback);

/// These pause. Edits that no step has taken are lost to a seek.
void tw_playback_seek(tw_playback *playback, uint64_t position);
void tw_playback_move(tw_playback *playback, int steps); ///< At the present, runs a new step.

/// Shows `PATH VALUE` at once, and makes it input of the next step.
bool tw_playback_edit(tw_playback *playback, const char *text, tw_failure *failure);

/// Goes to the latest step that has run, which is the one that a recording ends with.
void tw_playback_end(tw_playback *playback);
