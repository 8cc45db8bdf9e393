// Reads a signal between its samples, by a Kaiser-windowed sinc. The method is that of Julius O.
// Smith's "Digital Audio Resampling".
#pragma once

#include <tickwork/base/macros.h>

enum {
    TW_BLOCK = 64, ///< Frames that are mixed at a time.
    TW_TAPS = 24,
    TW_PHASES = 128,
    TW_MAX_STRETCH = 8, ///< Of the filter. Past this stride, the highest frequencies alias.
    TW_REACH = TW_TAPS / 2 * TW_MAX_STRETCH + 1, ///< The most frames read to either side.
};

typedef struct tw_resampler {
    float phases[TW_PHASES][TW_TAPS];        ///< The filter, for each place between two samples.
    float slopes[TW_PHASES][TW_TAPS];        ///< From each of those to the next.
    float wing[TW_TAPS / 2 * TW_PHASES + 2]; ///< One side of it, in order.
    bool is_wide;                            ///< The processor has AVX2.
} tw_resampler;

void tw_resampler_init(tw_resampler *resampler);

/// Fills `out` with the signal at `first`, and at each `stride` after it. `in[0]` is at 0.
void tw_resample(const tw_resampler *resampler, const float *const in[2], int channels,
                 double first, double stride, float out[2][TW_BLOCK]);
