// Each function reduces its argument to a small range and sums a Taylor series there, in doubles,
// with only the operations that IEEE 754 defines to the bit. The series are cut where the next term
// is below 1e-10, far under a float's precision.
#include <tickwork/base/math.h>

#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942

/// c[0] + c[1] x + c[2] x^2 + ...
static double polynomial(double x, const double *c, int count) {
    double sum = c[count - 1];
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + c[i];
    return sum;
}

tw_vec2 tw_direction(float angle) {
    static const double sine[] = {1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800};
    static const double cosine[] = {1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800};
    if (!isfinite(angle))
        return tw_xy(NAN, NAN);

    // angle = quarters * pi/2 + rest, with |rest| <= pi/4. fmod is exact.
    double x = fabsf(angle) > 1e9f ? fmod(angle, 2 * PI) : angle;
    int64_t quarters = (int64_t)(x * (2 / PI) + (x < 0 ? -0.5 : 0.5));
    double rest = x - (double)quarters * (PI / 2);
    float s = (float)(rest * polynomial(rest * rest, sine, TW_COUNT(sine)));
    float c = (float)polynomial(rest * rest, cosine, TW_COUNT(cosine));
    switch ((uint64_t)quarters & 3) {
    case 0: return tw_xy(c, s);
    case 1: return tw_xy(-s, c);
    case 2: return tw_xy(-c, -s);
    default: return tw_xy(s, -c);
    }
}

float tw_sin(float angle) {
    return tw_direction(angle).y;
}

float tw_cos(float angle) {
    return tw_direction(angle).x;
}

/// For t from 0 to 1.
static double arctangent(double t) {
    static const double series[] = {1,       -1. / 3,  1. / 5,  -1. / 7,  1. / 9, -1. / 11,
                                    1. / 13, -1. / 15, 1. / 17, -1. / 19, 1. / 21};
    // atan(t) = pi/4 + atan((t - 1) / (t + 1)), which keeps |t| under tan(pi/8).
    bool is_far = t > 0.41421356237309503;
    if (is_far)
        t = (t - 1) / (t + 1);
    return (is_far ? PI / 4 : 0) + t * polynomial(t * t, series, TW_COUNT(series));
}

float tw_atan2(float y, float x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabsf(y);
    double run = fabsf(x);
    double angle = rise == 0     ? 0
                   : rise == run ? PI / 4
                   : rise < run  ? arctangent(rise / run)
                                 : PI / 2 - arctangent(run / rise);
    if (signbit(x))
        angle = PI - angle;
    return (float)(signbit(y) ? -angle : angle);
}

static float exponential(double x) {
    static const double series[] = {1,        1,        1. / 2,    1. / 6,     1. / 24,
                                    1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880};
    if (isnan(x))
        return NAN;
    if (fabs(x) > 110)
        return x > 0 ? INFINITY : 0;

    // e^x = 2^twos * e^rest, with |rest| <= ln(2) / 2.
    int twos = (int)(x / LN2 + (x < 0 ? -0.5 : 0.5));
    uint64_t bits = (uint64_t)(twos + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return (float)(power * polynomial(x - twos * LN2, series, TW_COUNT(series)));
}

static double logarithm(float x) {
    static const double series[] = {1, 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15};
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;

    // x = 2^twos * m, with m near 1; then ln(m) = 2 atanh((m - 1) / (m + 1)).
    int twos;
    double m = frexpf(x, &twos);
    if (m < 0.70710678118654752) {
        m *= 2;
        twos--;
    }
    double t = (m - 1) / (m + 1);
    return twos * LN2 + 2 * t * polynomial(t * t, series, TW_COUNT(series));
}

float tw_exp(float x) {
    return exponential(x);
}

float tw_ln(float x) {
    return (float)logarithm(x);
}

float tw_pow(float base, float exponent) {
    if (exponent == 0 || base == 1 || (base == -1 && isinf(exponent)))
        return 1;
    bool is_whole = floorf(exponent) == exponent;
    if (base < 0 && isfinite(base) && !is_whole)
        return NAN;
    float size = exponential(exponent * logarithm(fabsf(base)));
    bool is_odd = is_whole && floorf(exponent / 2) != exponent / 2;
    return signbit(base) && is_odd ? -size : size;
}

float tw_sqrt(float x) {
    return sqrtf(x);
}

float tw_floor(float x) {
    return floorf(x);
}

float tw_ceil(float x) {
    return ceilf(x);
}

float tw_round(float x) {
    return roundf(x);
}

float tw_wrap(float x, float low, float high) {
    if (!(low < high))
        return low;
    if (x >= low && x < high)
        return x;
    double range = (double)high - low;
    double rest = fmod((double)x - low, range);
    float wrapped = (float)(low + (rest < 0 ? rest + range : rest));
    return wrapped >= high ? low : wrapped;
}

float tw_angle_between(float from, float to) {
    return tw_wrap(to - from, -TW_PI, TW_PI);
}

// In doubles, since the square of a tiny or a huge float is not a float.
static double length_of(tw_vec2 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y);
}

float tw_length(tw_vec2 v) {
    return (float)length_of(v);
}

float tw_distance(tw_vec2 a, tw_vec2 b) {
    return tw_length(tw_vec2_sub(b, a));
}

tw_vec2 tw_normalize(tw_vec2 v) {
    double length = length_of(v);
    return length > 0 ? tw_xy((float)(v.x / length), (float)(v.y / length)) : tw_xy(0, 0);
}

float tw_angle(tw_vec2 v) {
    return tw_atan2(v.y, v.x);
}

tw_vec2 tw_rotate(tw_vec2 v, float angle) {
    if (angle == 0)
        return v;
    tw_vec2 turn = tw_direction(angle);
    return tw_xy(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}
