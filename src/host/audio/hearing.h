// What a game's state should sound like. It reads the game, which must be entered.
#pragma once

#include "base/memory.h"
#include "host/audio/voice.h"
#include <tickwork/game.h>

/// A sound, and how it should be playing.
typedef struct tw_cue {
    tw_sound_id sound;
    tw_entity entity; ///< None for a request.
    bool is_music;
    int bus;
    tw_voice_controls controls; ///< Without the volumes of the buses.
    double seconds;
    float fade_seconds;
} tw_cue;

typedef TW_ARRAY(tw_cue) tw_cues;

/// Adds a cue for each `tw_music` and `tw_sound_source` of the worlds that are shown.
void tw_hear_components(const tw_game *game, tw_cues *cues);

tw_cue tw_hear_request(const tw_game *game, const tw_sound_request *request);

/// The amplitude of each bus, with the master's.
void tw_hear_volumes(const tw_game *game, float gains[TW_MAX_BUSES]);
