// Making WAV files in memory, and measuring what was mixed.
#pragma once

#include "support/test.h"
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define TAU 6.283185307179586

enum {
    RATE = 48000,
    WAV_HEAD = 44,
};

typedef struct wav_desc {
    double hertz, seconds; ///< A cosine at half of full scale, so it starts and ends with a jump.
    double later_hertz;    ///< For the second half, if given.
    int rate, bits, channels; ///< Default: 48,000, 16 and 1. Channel n has n times the tone.
    bool is_float, is_extensible;
} wav_desc;

typedef struct wav {
    uint8_t *bytes;
    size_t size;
} wav;

static inline void put(wav *file, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        file->bytes[file->size++] = (uint8_t)(number >> 8 * i);
}

static inline void put_text(wav *file, const char *text, size_t size) {
    memcpy(file->bytes + file->size, text, size);
    file->size += size;
}

static inline void put_sample(wav *file, double value, const wav_desc *desc) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    if (!desc->is_float)
        bits = (uint32_t)llround(ldexp(value, desc->bits - 1)) + (desc->bits == 8 ? 128 : 0);
    put(file, bits, desc->bits / 8);
}

/// Free its bytes. They have room for another small chunk.
static inline wav make_wav(wav_desc desc) {
    desc.bits = desc.bits ? desc.bits : 16;
    uint32_t rate = desc.rate ? (uint32_t)desc.rate : RATE,
             channels = desc.channels ? (uint32_t)desc.channels : 1;
    uint32_t frames = (uint32_t)lround(desc.seconds * rate), tag = desc.is_float ? 3 : 1;
    uint32_t frame_size = channels * (uint32_t)desc.bits / 8, more = desc.is_extensible ? 24 : 0;
    wav file = {.bytes = calloc(frames * frame_size + 200, 1)};
    put_text(&file, "RIFF", 4);
    put(&file, 36 + more + frames * frame_size, 4);
    put_text(&file, "WAVEfmt ", 8);
    put(&file, 16 + more, 4);
    put(&file, more ? 0xfffe : tag, 2);
    put(&file, channels, 2);
    put(&file, rate, 4);
    put(&file, rate * frame_size, 4);
    put(&file, frame_size, 2);
    put(&file, (uint32_t)desc.bits, 2);
    if (more) {
        put(&file, 22 | (uint32_t)desc.bits << 16, 4);
        put(&file, 0, 4);
        put(&file, tag, 4);
        put_text(&file, "\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 12);
    }
    put_text(&file, "data", 4);
    put(&file, frames * frame_size, 4);
    for (uint32_t i = 0; i < frames; i++) {
        double hertz = desc.later_hertz > 0 && i >= frames / 2 ? desc.later_hertz : desc.hertz;
        for (uint32_t channel = 1; channel <= channels; channel++)
            put_sample(&file, 0.5 * cos(TAU * hertz * channel * i / rate), &desc);
    }
    return file;
}

/// One side of some interleaved frames.
typedef struct signal_view {
    const float *samples;
    int frames;
} signal_view;

static inline double sample_of(signal_view view, int frame) {
    return (double)view.samples[2 * (size_t)frame];
}

/// The amplitude at one frequency, of which the view should hold a whole number of cycles.
static inline double level_at(signal_view view, double hertz) {
    double x = 0, y = 0;
    for (int i = 0; i < view.frames; i++) {
        x += sample_of(view, i) * cos(TAU * hertz * i / RATE);
        y += sample_of(view, i) * sin(TAU * hertz * i / RATE);
    }
    return 2 * hypot(x, y) / view.frames;
}

static inline double rms(signal_view view) {
    double sum = 0;
    for (int i = 0; i < view.frames; i++)
        sum += sample_of(view, i) * sample_of(view, i);
    return sqrt(sum / view.frames);
}

/// The root mean square of all but that frequency.
static inline double impurity(signal_view view, double hertz) {
    return sqrt(fabs(pow(rms(view), 2) - pow(level_at(view, hertz), 2) / 2));
}

/// Not a number if any sample is none.
static inline double peak(signal_view view) {
    double most = 0;
    for (int i = 0; i < view.frames && !isnan(most); i++)
        most = fabs(sample_of(view, i)) <= most ? most : fabs(sample_of(view, i));
    return most;
}

static inline double largest_step(signal_view view) {
    double most = 0;
    for (int i = 1; i < view.frames; i++)
        most = fmax(most, fabs(sample_of(view, i) - sample_of(view, i - 1)));
    return most;
}

#define assert_below(actual, limit) assert_near(actual, 0, limit)
