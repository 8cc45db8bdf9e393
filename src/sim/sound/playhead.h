// How far a lasting sound has played, as both a step and the mixer work it out.
#pragma once

#include <tickwork/sound.h>

#define TW_MAX_PITCH 16.0f

static inline float tw_usable_pitch(float pitch) {
    return pitch > 1 / TW_MAX_PITCH ? tw_min(pitch, TW_MAX_PITCH) : 1 / TW_MAX_PITCH;
}

/// A component's `seconds`, or 0 if they were counted for another sound or make no sense.
static inline double tw_playhead(tw_sound_id sound, tw_sound_id timed, double seconds) {
    bool is_for_another = timed.hash != 0 && timed.hash != sound.hash;
    return !is_for_another && seconds > 0 && seconds < 1e9 ? seconds : 0;
}

/// Moves on the sounds that play `while_paused`, in a world whose systems have not run.
void tw_advance_while_paused(tw_world *world);
