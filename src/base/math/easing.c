// Robert Penner's easing curves. Each is written once, easing in, and mirrored for the other forms.
#include <tickwork/base.h>

/// A ball that is dropped: four parabolas, each a quarter as high as the last.
static float bounce(float t) {
    float x = t * 2.75f;
    if (x < 1)
        return x * x;
    if (x < 2)
        return (x - 1.5f) * (x - 1.5f) + 0.75f;
    if (x < 2.5f)
        return (x - 2.25f) * (x - 2.25f) + 0.9375f;
    return (x - 2.625f) * (x - 2.625f) + 0.984375f;
}

/// A curve that is used in both halves is widened, so that it overshoots as far as it does alone.
static float ease_in(tw_easing easing, float t, bool is_half) {
    float pull = is_half ? 1.70158f * 1.525f : 1.70158f;
    float period = is_half ? 0.45f : 0.3f;
    switch (easing) {
    case TW_EASE_IN_SINE: return 1 - tw_cos(t * TW_PI / 2);
    case TW_EASE_IN_QUAD: return t * t;
    case TW_EASE_IN_CUBIC: return t * t * t;
    case TW_EASE_IN_QUART: return t * t * t * t;
    case TW_EASE_IN_QUINT: return t * t * t * t * t;
    case TW_EASE_IN_EXPO: return tw_pow(2, 10 * (t - 1));
    case TW_EASE_IN_CIRC: return 1 - tw_sqrt(1 - t * t);
    case TW_EASE_IN_BACK: return t * t * ((pull + 1) * t - pull);
    case TW_EASE_IN_ELASTIC: return tw_pow(2, 10 * (t - 1)) * tw_cos((t - 1) * TW_TAU / period);
    default: return 1 - bounce(1 - t);
    }
}

float tw_ease(tw_easing easing, float t) {
    if (!(t > 0 && t < 1))
        return t >= 1 ? 1 : 0;
    if (easing < TW_EASE_IN_SINE || easing > TW_EASE_IN_OUT_BOUNCE)
        return t;

    // Each curve has three values in a row: in, out, and both.
    int form = ((int)easing - TW_EASE_IN_SINE) % 3;
    tw_easing in = (tw_easing)((int)easing - form);
    if (form == 0)
        return ease_in(in, t, false);
    if (form == 1)
        return 1 - ease_in(in, 1 - t, false);
    return t < 0.5f ? ease_in(in, 2 * t, true) / 2 : 1 - ease_in(in, 2 - 2 * t, true) / 2;
}
