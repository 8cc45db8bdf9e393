// What a game should sound like after an update. This is all that passes from hearing.h, which
// reads the game, to channels.h, which plays it. Nothing comes back, so a browser can post it to a
// thread that shares no memory with the game.
#pragma once

#include "base/memory.h"
#include "host/audio/voice.h"
#include <tickwork/sound.h>

/// A sound, and how it should be playing.
typedef struct tw_cue {
    tw_sound_id sound;
    tw_sound_data *data; ///< NULL if the file is missing or broken.
    tw_entity entity;    ///< None for a request.
    bool is_music;
    int bus;
    tw_voice_controls controls; ///< Without the volumes of the buses.
    double seconds;
    float fade_seconds;
} tw_cue;

typedef struct tw_cue_sheet {
    double elapsed_seconds;        ///< Of steps, since the last sheet. Below zero after a rewind.
    float bus_gains[TW_MAX_BUSES]; ///< Amplitudes, with the master's.
    /// First one for each `tw_music` and `tw_sound_source` that is shown, and then the requests.
    TW_ARRAY(tw_cue) cues;
    uint32_t first_request;
} tw_cue_sheet;
