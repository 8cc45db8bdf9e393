// The solver's loops with no vector code; and the choice among the kernels.
typedef float lanes;
#define LANES 1
#define KERNEL static
#include "sim/physics/solver/kernel.h"

KERNEL inline lanes greater(lanes a, lanes b) {
    return a > b ? a : b;
}

KERNEL inline lanes lesser(lanes a, lanes b) {
    return a < b ? a : b;
}

KERNEL inline lanes if_positive(lanes x, lanes a, lanes b) {
    return x > 0 ? a : b;
}

KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices) {
    lanes4 q;
    memcpy(&q, (const char *)base + *indices * stride, sizeof q);
    return q;
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q) {
    memcpy((char *)base + *indices * stride, &q, sizeof q);
}

const tw_kernel *tw_kernel_scalar(void) {
    static const tw_kernel kernel = KERNEL_NAMED("scalar");
    return &kernel;
}

// No result depends on this.
static _Thread_local const tw_kernel *forced;

void tw_kernel_force(const tw_kernel *kernel) {
    forced = kernel;
}

const tw_kernel *tw_kernel_current(void) {
    const tw_kernel *choices[] = {forced, tw_kernel_avx2(), tw_kernel_simd128()};
    for (int i = 0; i < TW_COUNT(choices); i++)
        if (choices[i])
            return choices[i];
    return tw_kernel_scalar();
}
