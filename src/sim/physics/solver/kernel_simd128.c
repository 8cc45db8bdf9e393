// The solver's loops in four lanes, for every x86-64.
#include "sim/physics/solver/solver.h"

#ifdef __SSE2__
#include <emmintrin.h>

typedef __m128 lanes;
typedef struct lanes4 {
    lanes x, y, z, w;
} lanes4;
#define LANES 4
#define KERNEL static

KERNEL inline lanes splat(float x) {
    return _mm_set1_ps(x);
}

KERNEL inline lanes greater(lanes a, lanes b) {
    return _mm_max_ps(a, b);
}

KERNEL inline lanes lesser(lanes a, lanes b) {
    return _mm_min_ps(a, b);
}

KERNEL inline lanes if_positive(lanes x, lanes a, lanes b) {
    lanes is_positive = _mm_cmpgt_ps(x, splat(0));
    return _mm_or_ps(_mm_and_ps(is_positive, a), _mm_andnot_ps(is_positive, b));
}

KERNEL inline float *item(const void *base, size_t stride, uint32_t index) {
    return (float *)((const char *)base + index * stride);
}

KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices) {
    lanes4 q = {
        _mm_loadu_ps(item(base, stride, indices[0])), _mm_loadu_ps(item(base, stride, indices[1])),
        _mm_loadu_ps(item(base, stride, indices[2])), _mm_loadu_ps(item(base, stride, indices[3]))};
    _MM_TRANSPOSE4_PS(q.x, q.y, q.z, q.w);
    return q;
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q) {
    _MM_TRANSPOSE4_PS(q.x, q.y, q.z, q.w);
    _mm_storeu_ps(item(base, stride, indices[0]), q.x);
    _mm_storeu_ps(item(base, stride, indices[1]), q.y);
    _mm_storeu_ps(item(base, stride, indices[2]), q.z);
    _mm_storeu_ps(item(base, stride, indices[3]), q.w);
}

#include "sim/physics/solver/kernel.h"

const tw_kernel *tw_kernel_sse2(void) {
    static const tw_kernel kernel = KERNEL_NAMED("SSE2");
    return &kernel;
}
#else
const tw_kernel *tw_kernel_sse2(void) {
    return NULL;
}
#endif
