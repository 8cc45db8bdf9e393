// The solver's loops in four lanes, for AArch64.
#include "sim/physics/solver/solver.h"

#ifdef __aarch64__
#include <arm_neon.h>

typedef float32x4_t lanes;
typedef struct lanes4 {
    lanes x, y, z, w;
} lanes4;
#define LANES 4
#define KERNEL static

KERNEL inline lanes splat(float x) {
    return vdupq_n_f32(x);
}

// NEON's own maximum and minimum treat zeros and NaNs as no other kernel does.
KERNEL inline lanes greater(lanes a, lanes b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

KERNEL inline lanes lesser(lanes a, lanes b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

KERNEL inline lanes if_positive(lanes x, lanes a, lanes b) {
    return vbslq_f32(vcgtzq_f32(x), a, b);
}

KERNEL inline lanes4 transpose(lanes4 q) {
    float32x4x2_t xz = vzipq_f32(q.x, q.z);
    float32x4x2_t yw = vzipq_f32(q.y, q.w);
    float32x4x2_t low = vzipq_f32(xz.val[0], yw.val[0]);
    float32x4x2_t high = vzipq_f32(xz.val[1], yw.val[1]);
    return (lanes4){low.val[0], low.val[1], high.val[0], high.val[1]};
}

KERNEL inline float *item(const void *base, size_t stride, uint32_t index) {
    return (float *)((const char *)base + index * stride);
}

KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices) {
    return transpose((lanes4){
        vld1q_f32(item(base, stride, indices[0])), vld1q_f32(item(base, stride, indices[1])),
        vld1q_f32(item(base, stride, indices[2])), vld1q_f32(item(base, stride, indices[3]))});
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q) {
    q = transpose(q);
    vst1q_f32(item(base, stride, indices[0]), q.x);
    vst1q_f32(item(base, stride, indices[1]), q.y);
    vst1q_f32(item(base, stride, indices[2]), q.z);
    vst1q_f32(item(base, stride, indices[3]), q.w);
}

#include "sim/physics/solver/kernel.h"

const tw_kernel *tw_kernel_neon(void) {
    static const tw_kernel kernel = KERNEL_NAMED("NEON");
    return &kernel;
}
#else
const tw_kernel *tw_kernel_neon(void) {
    return NULL;
}
#endif
