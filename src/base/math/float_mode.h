// Setting and restoring the standard float mode. Drivers and audio libraries change the CPU's
// rounding and denormal modes, which would change what a step computes.
#pragma once

#include <tickwork/base/macros.h>

typedef struct tw_float_mode {
    uint64_t bits;
} tw_float_mode;

/// Sets round-to-nearest with denormals on, and returns the mode to put back.
tw_float_mode tw_float_mode_standard(void);
void tw_float_mode_set(tw_float_mode mode);
