// Reading and setting the floating-point control register of each kind of processor.
#include "base/math/float_mode.h"

#if defined(__SSE2__)
#include <xmmintrin.h>

// MXCSR with every exception masked, and nothing else set.
static const tw_float_mode standard = {0x1f80};

static tw_float_mode current_mode(void) {
    return (tw_float_mode){_mm_getcsr()};
}

void tw_float_mode_set(tw_float_mode mode) {
    _mm_setcsr((unsigned)mode.bits);
}

#elif defined(__aarch64__)

static const tw_float_mode standard = {0};

static tw_float_mode current_mode(void) {
    tw_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode.bits));
    return mode;
}

void tw_float_mode_set(tw_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode.bits));
}

#else
#include <fenv.h>

static const tw_float_mode standard = {FE_TONEAREST};

static tw_float_mode current_mode(void) {
    return (tw_float_mode){(uint64_t)fegetround()};
}

void tw_float_mode_set(tw_float_mode mode) {
    (void)fesetround((int)mode.bits);
}
#endif

tw_float_mode tw_float_mode_standard(void) {
    tw_float_mode previous = current_mode();
    tw_float_mode_set(standard);
    return previous;
}
