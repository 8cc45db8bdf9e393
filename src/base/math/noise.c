// Gradient noise in one and two dimensions, after Perlin. Its gradients come from hashing the
// lattice, so it needs no table and is the same on every platform.
#include <math.h>
#include <tickwork/base/noise.h>
#include <tickwork/base/random.h>

enum {
    MAX_OCTAVES = 16
};

/// A place between two points of the lattice, which repeats after 2^32.
typedef struct span {
    uint32_t first;
    float part, blend;
} span;

static span span_at(double place) {
    if (!(fabs(place) < 1e18))
        return (span){0};
    double whole = floor(place);
    float t = (float)(place - whole);
    // Perlin's quintic has no slope and no curve at either end, so the lattice leaves no creases.
    return (span){(uint32_t)(int64_t)whole, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

static uint64_t bits_at(uint64_t key, uint32_t x, uint32_t y) {
    tw_random random = {key ^ ((uint64_t)y << 32 | x)};
    return tw_random_bits(&random);
}

// Slopes of at most 1 can raise the middle of a span to 1/2.
static float line_layer(uint64_t key, double x, double y) {
    (void)y;
    span at = span_at(x);
    float left = (float)(bits_at(key, at.first, 0) >> 40) / (1 << 23) - 1;
    float right = (float)(bits_at(key, at.first + 1, 0) >> 40) / (1 << 23) - 1;
    return 2 * tw_lerp(left * at.part, right * (at.part - 1), at.blend);
}

static float ramp(uint64_t bits, float x, float y) {
    // None of the eight directions lies along an axis, which would line the bumps up.
    const float cosine = 0.92387953f, sine = 0.38268343f;
    x = bits >> 63 ? -x : x;
    y = bits >> 62 & 1 ? -y : y;
    return bits >> 61 & 1 ? cosine * x + sine * y : sine * x + cosine * y;
}

// Gradients of length 1 can raise the middle of a square to 1 over the root of 2.
static float plane_layer(uint64_t key, double x, double y) {
    span across = span_at(x), down = span_at(y);
    float rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        float below = down.part - (float)i;
        rows[i] =
            tw_lerp(ramp(bits_at(key, across.first, down.first + i), across.part, below),
                    ramp(bits_at(key, across.first + 1, down.first + i), across.part - 1, below),
                    across.blend);
    }
    return 1.41421356f * tw_lerp(rows[0], rows[1], down.blend);
}

static float sum_layers(tw_noise noise, float (*layer)(uint64_t key, double x, double y), double x,
                        double y) {
    if (!isfinite(x) || !isfinite(y))
        return 0;
    int octaves = noise.octaves < 1 ? 1 : noise.octaves > MAX_OCTAVES ? MAX_OCTAVES : noise.octaves;
    float roughness = noise.roughness > 0 ? tw_min(noise.roughness, 1) : 0.5f;
    double scale = noise.size > 0 ? 1 / (double)noise.size : 1;
    tw_random random = tw_random_make(noise.seed);
    float sum = 0, total = 0, height = 1;
    for (int i = 0; i < octaves; i++) {
        uint64_t key = tw_random_bits(&random);
        // A layer is zero on its lattice, so that is kept well away from the whole numbers.
        double shift_x = 0.25 + (double)(key & 0xffff) / 0x20000;
        double shift_y = 0.25 + (double)(key >> 16 & 0xffff) / 0x20000;
        sum += height * layer(key, x * scale + shift_x, y * scale + shift_y);
        total += height;
        height *= roughness;
        scale *= 2;
    }
    return tw_clamp(sum / total, -1, 1);
}

float tw_noise_at(tw_noise noise, tw_vec2 point) {
    return sum_layers(noise, plane_layer, (double)point.x, (double)point.y);
}

float tw_noise_along(tw_noise noise, double place) {
    return sum_layers(noise, line_layer, place, 0);
}
