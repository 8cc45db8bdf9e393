// One sound that is playing.
#pragma once

#include "host/audio/resampler.h"
#include "host/formats/sound/sound_file.h"

#define TW_RAMP_SECONDS 0.01f ///< The shortest fade that does not click.

enum {
    TW_MAX_STRIDE = 32,
    TW_VOICE_WINDOW = 2 * TW_REACH + TW_BLOCK * TW_MAX_STRIDE + 1,
};

/// What may change while a sound plays. A voice glides to new values.
typedef struct tw_voice_controls {
    float gains[2]; ///< Left and right.
    float pitch;
    int priority;
    bool is_paused, loops;
    bool can_return; ///< It is a component's, which asks for another voice if this one is taken.
    double loop_start, loop_end; ///< In seconds; with both 0, the file's own.
} tw_voice_controls;

typedef struct tw_voice {
    tw_sound_data *sound;
    tw_sound_stream *stream; ///< NULL if the sound is unpacked.
    uint64_t id;
    tw_voice_controls wanted;
    bool is_stopping, has_ended;
    bool has_copy; ///< Another voice has since started the same sound.

    float gains[2], pitch; ///< As they are heard.
    float fade, fade_per_second;
    float presence; ///< As `fade`, for pauses.

    int64_t next_frame;  ///< Of the sound: the first that is not in the window yet.
    int frames_past_end; ///< How much silence has followed it into the window.
    int filled;          ///< The frame that is being played is at `TW_REACH`.
    double fraction;     ///< How far past that frame.
    float window[2][TW_VOICE_WINDOW];
} tw_voice;

/// A voice that is `seconds` into the sound, loops included. NULL if that is past its end.
tw_voice *tw_voice_create(tw_sound_data *sound, const tw_voice_controls *controls, double seconds,
                          float fade_seconds);
void tw_voice_destroy(tw_voice *voice);

static inline bool tw_voice_is_live(const tw_voice *voice) {
    return !voice->is_stopping && !voice->has_ended;
}

/// Fades it out, and then it ends. Asking again can only hasten that.
void tw_voice_stop(tw_voice *voice, float fade_seconds);

/// Adds its next block to `mix`.
void tw_voice_mix(tw_voice *voice, const tw_resampler *resampler, int rate, bool is_held,
                  float mix[2][TW_BLOCK]);

/// How much would be missed without it: its gain, and less as its end nears.
float tw_voice_weight(const tw_voice *voice);

/// The one of `voices` that a new sound may take, or NULL if it must go without. `max_voices` of
/// them are live. The rules are in stealing.c.
tw_voice *tw_voice_to_steal(tw_voice *const *voices, uint32_t count, int max_voices,
                            const tw_sound_data *sound, const tw_voice_controls *controls);
