// Polyphase windowed-sinc interpolation, with a wider filter for sounds that are pitched far up.
#include "host/audio/resampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && !defined(TW_NO_AVX2)
#include <immintrin.h>
#endif

// Trades the width of the filter's slope for a stop band 80 dB down.
#define KAISER_BETA 7.9
// Up to this stride, what aliases at 48,000 Hz lands above 20,000 Hz, so the quick filter will do.
#define MOST_PLAIN_STRIDE 1.15
#define PI 3.14159265358979323846

enum {
    HALF = TW_TAPS / 2,
    LANES = 4,
    ONE = 1 << 24, ///< A phase, in fixed point.
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 24; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

void tw_resampler_init(tw_resampler *resampler) {
    *resampler = (tw_resampler){.wing = {1}};
#if defined(__x86_64__) && !defined(TW_NO_AVX2)
    resampler->is_wide = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
    for (int i = 1; i < HALF * TW_PHASES; i++) {
        double x = (double)i / TW_PHASES;
        double window = bessel_i0(KAISER_BETA * sqrt(1 - x * x / (HALF * HALF)));
        resampler->wing[i] = (float)(sin(PI * x) / (PI * x) * window / bessel_i0(KAISER_BETA));
    }
    for (int phase = 0; phase < TW_PHASES; phase++) {
        for (int tap = 0; tap < TW_TAPS; tap++) {
            int distance = (tap - HALF + 1) * TW_PHASES - phase;
            float here = resampler->wing[abs(distance)];
            resampler->phases[phase][tap] = here;
            resampler->slopes[phase][tap] = resampler->wing[abs(distance - 1)] - here;
        }
    }
}

static lanes load(const float *from) {
    lanes four;
    memcpy(&four, from, sizeof four);
    return four;
}

static float total(lanes sums) {
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static float dot(const float *a, const float *b, int count) {
    lanes sums = {0};
    for (int i = 0; i < count; i += LANES)
        sums += load(a + i) * load(b + i);
    return total(sums);
}

/// A place among the samples, in fixed point: a frame, one of the phases, and a rest.
static uint64_t fixed(double frames) {
    return (uint64_t)(frames * TW_PHASES * ONE);
}

static inline void interpolate(const tw_resampler *resampler, const float *const in[2],
                               bool is_stereo, uint64_t place, uint64_t step,
                               float out[2][TW_BLOCK]) {
    const float *left = in[0] - HALF + 1, *right = in[1] - HALF + 1;
    for (int i = 0; i < TW_BLOCK; i++, place += step) {
        const size_t phase = place / ONE % TW_PHASES, frame = (size_t)(place / ONE / TW_PHASES);
        const float between = (float)(uint32_t)(place % ONE) / ONE;
        lanes lefts = {0}, rights = {0};
        for (int tap = 0; tap < TW_TAPS; tap += LANES) {
            lanes taps = load(&resampler->phases[phase][tap]) +
                         load(&resampler->slopes[phase][tap]) * between;
            lefts += taps * load(left + frame + tap);
            if (is_stereo)
                rights += taps * load(right + frame + tap);
        }
        out[0][i] = total(lefts);
        if (is_stereo)
            out[1][i] = total(rights);
    }
}

#if defined(__x86_64__) && !defined(TW_NO_AVX2)
#define WIDE __attribute__((target("avx2,fma"))) static

/// The totals of four sums, side by side.
WIDE inline __m128 totals(const __m256 sums[4]) {
    __m256 halves =
        _mm256_hadd_ps(_mm256_hadd_ps(sums[0], sums[1]), _mm256_hadd_ps(sums[2], sums[3]));
    return _mm_add_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps(halves, 1));
}

WIDE inline __m256 weigh(const __m256 taps[3], const float *in) {
    __m256 sum = _mm256_mul_ps(taps[0], _mm256_loadu_ps(in));
    sum = _mm256_fmadd_ps(taps[1], _mm256_loadu_ps(in + 8), sum);
    return _mm256_fmadd_ps(taps[2], _mm256_loadu_ps(in + 16), sum);
}

/// The same as `interpolate`, eight taps and four frames at a time. Sound is in no hash, so its
/// last bits may differ.
WIDE void interpolate_widely(const tw_resampler *resampler, const float *const in[2],
                             bool is_stereo, uint64_t place, uint64_t step,
                             float out[2][TW_BLOCK]) {
    _Static_assert(TW_TAPS == 3 * 8, "weigh takes three times eight taps");
    const float *left = in[0] - HALF + 1, *right = in[is_stereo] - HALF + 1;
    for (int i = 0; i < TW_BLOCK; i += 4) {
        __m256 lefts[4], rights[4];
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++, place += step) {
            const size_t phase = place / ONE % TW_PHASES, frame = (size_t)(place / ONE / TW_PHASES);
            const __m256 between = _mm256_set1_ps((float)(uint32_t)(place % ONE) / ONE);
            __m256 taps[3];
#pragma GCC unroll 3
            for (size_t t = 0; t < 3; t++)
                taps[t] =
                    _mm256_fmadd_ps(_mm256_loadu_ps(&resampler->slopes[phase][8 * t]), between,
                                    _mm256_loadu_ps(&resampler->phases[phase][8 * t]));
            lefts[k] = weigh(taps, left + frame);
            rights[k] = is_stereo ? weigh(taps, right + frame) : lefts[k];
        }
        _mm_storeu_ps(&out[0][i], totals(lefts));
        if (is_stereo)
            _mm_storeu_ps(&out[1][i], totals(rights));
    }
}
#endif

/// Reading faster than the samples come, the filter is stretched so that it also cuts what the
/// output cannot hold.
static void decimate(const tw_resampler *resampler, const float *const in[2], int channels,
                     double first, double stride, float out[2][TW_BLOCK]) {
    const float stretch = (float)fmin(stride, TW_MAX_STRETCH);
    const float scale = 1 / stretch, spacing = TW_PHASES * scale;
    const int reach = ((int)ceilf(HALF * stretch) + 1) / 2 * 2;
    for (int i = 0; i < TW_BLOCK; i++) {
        double place = first + stride * i;
        int whole = (int)place;
        float start = (float)(1 - reach - (place - whole)) * spacing;
        float taps[TW_TAPS * TW_MAX_STRETCH];
        for (int tap = 0; tap < 2 * reach; tap++) {
            float distance = fabsf(start + (float)tap * spacing);
            distance = distance < HALF * TW_PHASES ? distance : HALF * TW_PHASES;
            const float *below = &resampler->wing[(int)distance];
            taps[tap] = below[0] + (below[1] - below[0]) * (distance - (float)(int)distance);
        }
        for (int channel = 0; channel < channels; channel++)
            out[channel][i] = scale * dot(taps, &in[channel][whole + 1 - reach], 2 * reach);
    }
}

void tw_resample(const tw_resampler *resampler, const float *const in[2], int channels,
                 double first, double stride, float out[2][TW_BLOCK]) {
    if (stride == 1 && first == 0)
        for (int channel = 0; channel < channels; channel++)
            memcpy(out[channel], in[channel], sizeof out[channel]);
    else if (stride > MOST_PLAIN_STRIDE)
        decimate(resampler, in, channels, first, stride, out);
#if defined(__x86_64__) && !defined(TW_NO_AVX2)
    else if (resampler->is_wide)
        interpolate_widely(resampler, in, channels == 2, fixed(first), fixed(stride), out);
#endif
    else if (channels == 2) // Two calls, so that each is compiled for its own case.
        interpolate(resampler, in, true, fixed(first), fixed(stride), out);
    else
        interpolate(resampler, in, false, fixed(first), fixed(stride), out);
}
