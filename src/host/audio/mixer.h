// The voices, and their sum. This is where two threads meet: one may mix while the thread that
// holds the game makes every other call. Only the latter makes or frees a voice, so the one that
// mixes never sees a sound freed.
#pragma once

#include "host/audio/voice.h"
#include <tickwork/audio.h>

typedef struct tw_mixer tw_mixer;

/// Never used twice, so it is safe to keep. All zeros is none.
typedef struct tw_voice_id {
    uint64_t number;
} tw_voice_id;

tw_mixer *tw_mixer_create(const tw_audio_desc *desc);
void tw_mixer_destroy(tw_mixer *mixer);

void tw_mixer_mix(tw_mixer *mixer, float *samples, int frames);

/// As `tw_voice_create`. At the limit it takes the place of the voice that matters least, and names
/// it in `stolen`; or gives none if that is itself.
tw_voice_id tw_mixer_start(tw_mixer *mixer, tw_sound_data *sound, const tw_voice_controls *controls,
                           double seconds, float fade_seconds, tw_voice_id *stolen);

/// Returns false if the voice has ended or is stopping.
bool tw_mixer_control(tw_mixer *mixer, tw_voice_id id, const tw_voice_controls *controls);
void tw_mixer_stop(tw_mixer *mixer, tw_voice_id id, float fade_seconds);

/// Frees the voices that have ended, and tells the mixer that the game still runs.
void tw_mixer_update(tw_mixer *mixer);

/// Frees every voice, with no fade.
void tw_mixer_clear(tw_mixer *mixer);

int tw_mixer_voice_count(tw_mixer *mixer);
