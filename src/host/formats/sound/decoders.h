// The decoder of each format, and what sound_file.c gives them all.
#pragma once

#include "host/formats/decoder.h"
#include "host/formats/sound/sound_file.h"

enum {
    TW_MAX_SPEAKERS = 8
};

/// A short Vorbis file is unpacked, and a long one is kept to be streamed.
extern const tw_decoder tw_wav_decoder, tw_vorbis_decoder;
extern const tw_stream_calls tw_vorbis_stream;

bool tw_has_mark_at(tw_bytes file, size_t offset, const char *mark);

/// Sets the rate and channels, if they are within the limits. More than two channels become two.
bool tw_sound_set_format(tw_sound_data *sound, int64_t rate, int channels, tw_failure *failure);

/// Sets the number of frames and makes room for them.
bool tw_sound_make_samples(tw_sound_data *sound, int64_t frames, tw_failure *failure);

/// Fails if that many frames of that many channels are over the limit.
bool tw_sound_check_length(const tw_sound_data *sound, int64_t frames, int channels,
                           tw_failure *failure);

/// What a file holds may be no number, or loud enough to hold the limiter down for minutes.
static inline float tw_sanitize_sample(float sample) {
    return tw_abs(sample) <= 8 ? sample : 0;
}

/// Mixes surround sound down to stereo, with the gains of ITU-R BS.775.
/// `speakers` has a letter for each of the frame's channels: L and R in front, l and r at the sides
/// or behind, C in the middle, and any other for one that is left out, as the subwoofer is.
static inline void tw_mix_down(const char *speakers, const float *frame, float stereo[2]) {
    const float half_power = 0.70710678f;
    stereo[0] = stereo[1] = 0;
    for (; *speakers; speakers++, frame++) {
        char at = *speakers;
        stereo[0] += at == 'L' ? *frame : at == 'l' || at == 'C' ? *frame * half_power : 0;
        stereo[1] += at == 'R' ? *frame : at == 'r' || at == 'C' ? *frame * half_power : 0;
    }
}
