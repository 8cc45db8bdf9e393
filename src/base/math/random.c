// The random number generator, and the distributions that games draw from it.
#include <tickwork/base/random.h>

#include "base/hash.h"
#include <math.h>

// The generator is SplitMix64 (Steele, Lea and Flood, 2014).
uint64_t tw_random_bits(tw_random *random) {
    return tw_mix64(random->state += 0x9e3779b97f4a7c15);
}

tw_random tw_random_make(uint64_t seed) {
    // Mixed once, so that related seeds start far apart in the sequence.
    return (tw_random){tw_random_bits(&(tw_random){seed})};
}

/// From 0 up to 1, in as many steps as a float has there.
static float fraction(tw_random *random) {
    return (float)(tw_random_bits(random) >> 40) * 0x1p-24f;
}

int tw_random_int(tw_random *random, int low, int high) {
    int64_t first = low < high ? low : high;
    int64_t last = low < high ? high : low;
    // With 64 bits for at most 2^32 choices, no choice is favoured by more than 1 in 4 billion.
    return (int)(first + (int64_t)(tw_random_bits(random) % (uint64_t)(last - first + 1)));
}

float tw_random_float(tw_random *random, float low, float high) {
    float value = (float)(low + ((double)high - low) * fraction(random));
    return value == high ? low : value;
}

bool tw_random_chance(tw_random *random, float probability) {
    return fraction(random) < probability;
}

tw_vec2 tw_random_direction(tw_random *random) {
    return tw_direction(fraction(random) * TW_TAU);
}

tw_vec2 tw_random_in_circle(tw_random *random, tw_vec2 center, float radius) {
    tw_vec2 direction = tw_random_direction(random);
    return tw_vec2_add_scaled(center, direction, radius * sqrtf(fraction(random)));
}

tw_vec2 tw_random_in_rect(tw_random *random, tw_rect rect) {
    float x = tw_random_float(random, rect.x, rect.x + rect.width);
    float y = tw_random_float(random, rect.y, rect.y + rect.height);
    return tw_xy(x, y);
}

int tw_random_weighted(tw_random *random, const float *weights, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i] > 0 ? weights[i] : 0;

    double left = total * ((double)(tw_random_bits(random) >> 11) * 0x1p-53);
    int chosen = -1;
    for (int i = 0; i < count && left >= 0; i++) {
        if (weights[i] > 0) {
            chosen = i;
            left -= weights[i];
        }
    }
    return chosen;
}

// Fisher and Yates's shuffle.
void tw_shuffle_(tw_random *random, void *items, int count, size_t item_size) {
    for (int i = count - 1; i > 0; i--) {
        uint8_t *a = (uint8_t *)items + (size_t)i * item_size;
        uint8_t *b = (uint8_t *)items + (size_t)tw_random_int(random, 0, i) * item_size;
        for (size_t byte = 0; byte < item_size; byte++) {
            uint8_t kept = a[byte];
            a[byte] = b[byte];
            b[byte] = kept;
        }
    }
}
