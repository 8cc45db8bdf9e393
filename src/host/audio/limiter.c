// A look-ahead limiter: each block's gain ramps to what the next block needs.
#include "host/audio/mixer.h"

#include <string.h>

// Below 1, because the device may resample.
#define CEILING 0.98f
// Longer than half of a bass note's cycle, so that the gain does not follow its wave.
#define HOLD_SECONDS 0.03f
#define RELEASE_SECONDS 0.15f

static float cut_for(float block[2][TW_BLOCK]) {
    float peak = CEILING;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < TW_BLOCK; i++)
            peak = tw_max(peak, tw_abs(block[side][i]));
    return 1 - CEILING / peak;
}

void tw_limiter_run(tw_limiter *limiter, int rate, float block[2][TW_BLOCK],
                    float out[2 * TW_BLOCK]) {
    const float seconds = (float)TW_BLOCK / (float)rate;
    const float coming_cut = cut_for(block), needed = tw_max(coming_cut, limiter->waiting_cut);
    const float before = limiter->cut;
    bool is_needed = 1 - needed < (1 - before) * 1.02f;
    limiter->hold_seconds =
        is_needed && needed > 0 ? HOLD_SECONDS : tw_max(limiter->hold_seconds - seconds, 0);
    float released = limiter->hold_seconds > 0 ? before : before * (1 - seconds / RELEASE_SECONDS);
    limiter->cut = tw_max(needed, released > 1e-5f ? released : 0);

    // The cut is enough for the waiting block at both ends of this ramp, and so all along it.
    for (int i = 0; i < TW_BLOCK; i++) {
        float gain = 1 - tw_lerp(before, limiter->cut, (float)i / TW_BLOCK);
        for (int side = 0; side < 2; side++)
            out[2 * i + side] = tw_clamp(limiter->waiting[side][i] * gain, -1, 1);
    }
    memcpy(limiter->waiting, block, sizeof limiter->waiting);
    limiter->waiting_cut = coming_cut;
}
