// One voice: reading its sound through loops, resampling it, and ramping its gains so that no
// change clicks.
#include "host/audio/voice.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

// For a sound's own first and last samples, which need not be zero. It is short to spare a drum.
#define EDGE_SECONDS 0.002f
#define GLIDE_SECONDS 0.006f

enum {
    CHUNK = 256,
    // Each turn of a stream's loop is a seek.
    SHORTEST_STREAMED_LOOP = 2048,
};

typedef struct span {
    int64_t start, end;
} span;

static int64_t frame_at(const tw_sound_data *sound, double seconds) {
    return seconds > 0 ? llround(fmin(seconds, 1e9) * sound->rate) : 0;
}

static span loop_of(const tw_sound_data *sound, const tw_voice_controls *controls) {
    span loop = {frame_at(sound, controls->loop_start), frame_at(sound, controls->loop_end)};
    if (loop.start == 0 && loop.end == 0)
        loop = (span){sound->loop_start, sound->loop_end};
    if (loop.end == 0 || loop.end > sound->frames)
        loop.end = sound->frames;
    bool is_usable = loop.end - loop.start >= (sound->samples ? 1 : SHORTEST_STREAMED_LOOP);
    return is_usable ? loop : (span){0, sound->frames};
}

static void split(const float *restrict frames, size_t count, float *restrict left,
                  float *restrict right) {
    for (size_t i = 0; i < count; i++) {
        left[i] = frames[2 * i];
        right[i] = frames[2 * i + 1];
    }
}

static void append(tw_voice *voice, int count) {
    const tw_sound_data *sound = voice->sound;
    float decoded[2 * CHUNK];
    const float *samples = decoded;
    if (voice->stream)
        voice->sound->stream->read(voice->stream, voice->next_frame, count, decoded);
    else
        samples = &sound->samples[voice->next_frame * sound->channels];

    const int64_t left = sound->frames - voice->next_frame;
    const float edge = EDGE_SECONDS * (float)sound->rate;
    float *const out[2] = {&voice->window[0][voice->filled], &voice->window[1][voice->filled]};
    if (sound->channels == 1)
        memcpy(out[0], samples, (size_t)count * sizeof *samples);
    else
        split(samples, (size_t)count, out[0], out[1]);
    if (!voice->wanted.loops && (float)(left - count) < edge)
        for (int channel = 0; channel < sound->channels; channel++)
            for (int i = 0; i < count; i++)
                out[channel][i] *= tw_min((float)(left - i) / edge, 1);
    voice->next_frame += count;
    voice->filled += count;
}

/// Loops are joined here, before the resampler, which therefore sees no seam.
static void fill_window(tw_voice *voice, int wanted) {
    const span loop = loop_of(voice->sound, &voice->wanted);
    while (voice->filled < wanted) {
        if (voice->wanted.loops &&
            (voice->next_frame == loop.end || voice->next_frame == voice->sound->frames))
            voice->next_frame = loop.start;
        bool is_in_loop = voice->wanted.loops && voice->next_frame < loop.end;
        int64_t left = (is_in_loop ? loop.end : voice->sound->frames) - voice->next_frame;
        int count = wanted - voice->filled;
        if (left > 0) {
            count = count < CHUNK ? count : CHUNK;
            append(voice, count < left ? count : (int)left);
            continue;
        }
        for (int channel = 0; channel < 2; channel++)
            memset(&voice->window[channel][voice->filled], 0, (size_t)count * sizeof(float));
        voice->frames_past_end += count;
        voice->filled = wanted;
    }
}

static void read_block(tw_voice *voice, const tw_resampler *resampler, double stride,
                       float out[2][TW_BLOCK]) {
    double end = voice->fraction + stride * TW_BLOCK;
    int passed = (int)end;
    fill_window(voice, 2 * TW_REACH + passed + 1);
    const float *const in[2] = {&voice->window[0][TW_REACH], &voice->window[1][TW_REACH]};
    tw_resample(resampler, in, voice->sound->channels, voice->fraction, stride, out);

    voice->fraction = end - passed;
    voice->filled -= passed;
    for (int channel = 0; channel < voice->sound->channels; channel++)
        memmove(voice->window[channel], &voice->window[channel][passed],
                (size_t)voice->filled * sizeof(float));
    voice->has_ended = voice->frames_past_end >= voice->filled;
}

tw_voice *tw_voice_create(tw_sound_data *sound, const tw_voice_controls *controls, double seconds,
                          float fade_seconds) {
    int64_t frame = frame_at(sound, seconds);
    span loop = loop_of(sound, controls);
    if (controls->loops && frame >= loop.end && loop.end > 0)
        frame = loop.start + (frame - loop.start) % (loop.end - loop.start);
    if (frame >= sound->frames)
        return NULL;
    tw_sound_stream *stream =
        sound->stream ? sound->stream->open((tw_bytes){sound->file, sound->file_size}, NULL) : NULL;
    if (sound->stream && !stream)
        return NULL;

    tw_voice *voice = TW_NEW(tw_voice);
    voice->sound = tw_sound_retain(sound);
    voice->stream = stream;
    voice->wanted = *controls;
    memcpy(voice->gains, controls->gains, sizeof voice->gains);
    voice->pitch = controls->pitch;
    voice->fade_per_second = 1 / tw_max(fade_seconds, frame > 0 ? TW_RAMP_SECONDS : EDGE_SECONDS);
    voice->presence = 1;
    voice->next_frame = frame;
    voice->filled = TW_REACH;
    fill_window(voice, TW_REACH + 1); // A stream seeks now, and not on the thread that mixes.
    return voice;
}

void tw_voice_destroy(tw_voice *voice) {
    if (voice->stream)
        voice->sound->stream->close(voice->stream);
    tw_sound_release(voice->sound);
    tw_free(voice);
}

void tw_voice_stop(tw_voice *voice, float fade_seconds) {
    float per_second = 1 / tw_max(fade_seconds, TW_RAMP_SECONDS);
    voice->fade_per_second =
        voice->is_stopping ? tw_max(per_second, voice->fade_per_second) : per_second;
    voice->is_stopping = true;
    voice->has_ended |= voice->fade == 0 || voice->presence == 0;
}

float tw_voice_weight(const tw_voice *voice) {
    const tw_voice_controls *wanted = &voice->wanted;
    float played = wanted->loops ? 0 : (float)voice->next_frame / (float)voice->sound->frames;
    return wanted->is_paused ? 0 : tw_max(wanted->gains[0], wanted->gains[1]) * (1 - played);
}

static float glide(float from, float to, float seconds) {
    float next = tw_lerp(from, to, tw_min(seconds / GLIDE_SECONDS, 1));
    return tw_abs(to - next) < 1e-5f ? to : next;
}

/// A quarter of a sine, so that two sounds that cross-fade keep their power.
static float envelope(const tw_voice *voice) {
    return (voice->fade < 1 ? sinf(voice->fade * TW_PI / 2) : 1) * voice->presence;
}

void tw_voice_mix(tw_voice *voice, const tw_resampler *resampler, int rate, bool is_held,
                  float mix[2][TW_BLOCK]) {
    bool is_paused = is_held || voice->wanted.is_paused;
    if (is_paused && voice->presence == 0) {
        voice->has_ended = voice->is_stopping;
        return;
    }
    const float seconds = (float)TW_BLOCK / (float)rate;
    const float before = envelope(voice);
    voice->presence = tw_approach(voice->presence, is_paused ? 0 : 1, seconds / TW_RAMP_SECONDS);
    voice->fade =
        tw_approach(voice->fade, voice->is_stopping ? 0 : 1, seconds * voice->fade_per_second);
    const float after = envelope(voice);

    voice->pitch = glide(voice->pitch, voice->wanted.pitch, seconds);
    float samples[2][TW_BLOCK];
    read_block(voice, resampler,
               fmin((double)voice->pitch * voice->sound->rate / rate, TW_MAX_STRIDE), samples);
    for (int side = 0; side < 2; side++) {
        float gain = voice->gains[side] * before;
        voice->gains[side] = glide(voice->gains[side], voice->wanted.gains[side], seconds);
        float slope = (voice->gains[side] * after - gain) / TW_BLOCK;
        const float *in = samples[side % voice->sound->channels];
        for (int i = 0; i < TW_BLOCK; i++)
            mix[side][i] += in[i] * (gain + slope * (float)i);
    }
    voice->has_ended |= voice->is_stopping && voice->fade == 0;
}
