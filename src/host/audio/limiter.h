// Keeps a mix from clipping. It turns the gain down ahead of a peak, and so delays by one block.
#pragma once

#include "host/audio/resampler.h"

/// All zeros is ready.
typedef struct tw_limiter {
    float waiting[2][TW_BLOCK];
    float waiting_cut; ///< What that block needs. A cut is 1 less the gain.
    float cut;
    float hold_seconds;
} tw_limiter;

/// Takes a block, and writes the one before it, interleaved.
void tw_limiter_run(tw_limiter *limiter, int rate, float block[2][TW_BLOCK],
                    float out[2 * TW_BLOCK]);
