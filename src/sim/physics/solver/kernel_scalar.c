// The solver's loops with no vector code; and the choice among the kernels.
#include "sim/physics/solver/solver.h"
#include <string.h>

typedef float lanes;
typedef struct lanes4 {
    lanes x, y, z, w;
} lanes4;
#define LANES 1
#define KERNEL static

KERNEL inline lanes splat(float x) {
    return x;
}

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
    lanes4 value;
    memcpy(&value, (const char *)base + *indices * stride, sizeof value);
    return value;
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 value) {
    memcpy((char *)base + *indices * stride, &value, sizeof value);
}

#include "sim/physics/solver/kernel.h"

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
    const tw_kernel *choices[] = {forced, tw_kernel_avx2(), tw_kernel_sse2(), tw_kernel_neon()};
    for (int i = 0; i < TW_COUNT(choices); i++)
        if (choices[i])
            return choices[i];
    return tw_kernel_scalar();
}
