// The solver's loops in eight lanes, for an x86-64 that has AVX2.
#include "sim/physics/solver/solver.h"

// The build sets TW_NO_AVX2 for a compiler that cannot align the stack for these lanes.
#if defined(__x86_64__) && !defined(TW_NO_AVX2)
#include <immintrin.h>

typedef __m256 lanes;
#define LANES 8
#define KERNEL __attribute__((target("avx2"))) static
#include "sim/physics/solver/kernel.h"

KERNEL inline lanes greater(lanes a, lanes b) {
    return _mm256_max_ps(a, b);
}

KERNEL inline lanes lesser(lanes a, lanes b) {
    return _mm256_min_ps(a, b);
}

KERNEL inline lanes if_positive(lanes x, lanes a, lanes b) {
    return _mm256_blendv_ps(b, a, _mm256_cmp_ps(x, splat(0), _CMP_GT_OQ));
}

/// Transposes the low halves as one 4 by 4 matrix, and the high halves as another.
KERNEL inline lanes4 transpose(lanes4 q) {
    lanes low_xy = _mm256_unpacklo_ps(q.x, q.y);
    lanes low_zw = _mm256_unpacklo_ps(q.z, q.w);
    lanes high_xy = _mm256_unpackhi_ps(q.x, q.y);
    lanes high_zw = _mm256_unpackhi_ps(q.z, q.w);
    return (lanes4){
        _mm256_shuffle_ps(low_xy, low_zw, 0x44), _mm256_shuffle_ps(low_xy, low_zw, 0xee),
        _mm256_shuffle_ps(high_xy, high_zw, 0x44), _mm256_shuffle_ps(high_xy, high_zw, 0xee)};
}

KERNEL inline lanes load_halves(const char *base, size_t stride, const uint32_t *indices) {
    return _mm256_loadu2_m128((const float *)(base + indices[4] * stride),
                              (const float *)(base + indices[0] * stride));
}

KERNEL inline void store_halves(char *base, size_t stride, const uint32_t *indices, lanes value) {
    _mm256_storeu2_m128((float *)(base + indices[4] * stride),
                        (float *)(base + indices[0] * stride), value);
}

KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices) {
    return transpose(
        (lanes4){load_halves(base, stride, indices), load_halves(base, stride, indices + 1),
                 load_halves(base, stride, indices + 2), load_halves(base, stride, indices + 3)});
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q) {
    q = transpose(q);
    store_halves(base, stride, indices, q.x);
    store_halves(base, stride, indices + 1, q.y);
    store_halves(base, stride, indices + 2, q.z);
    store_halves(base, stride, indices + 3, q.w);
}

const tw_kernel *tw_kernel_avx2(void) {
    static const tw_kernel kernel = KERNEL_NAMED("AVX2");
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}
#else
const tw_kernel *tw_kernel_avx2(void) {
    return NULL;
}
#endif
