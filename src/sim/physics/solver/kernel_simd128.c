// The solver's loops in four lanes, which are SSE2 on x86-64, NEON on AArch64 and SIMD128 in
// WebAssembly. The compilers' vector extensions give the instructions of each.
#include "sim/physics/solver/solver.h"

#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
typedef float lanes __attribute__((vector_size(16)));
typedef int32_t lane_mask __attribute__((vector_size(16)));
#define LANES 4
#define KERNEL static
#include "sim/physics/solver/kernel.h"

KERNEL inline lanes choose(lane_mask mask, lanes a, lanes b) {
    return (lanes)((mask & (lane_mask)a) | (~mask & (lane_mask)b));
}

// GCC does not find SSE2's maximum and minimum by itself. NEON's own treat zeros and NaNs as no
// other kernel does; WebAssembly's match SSE2's once their operands are swapped.
KERNEL inline lanes greater(lanes a, lanes b) {
#ifdef __SSE2__
    return __builtin_ia32_maxps(a, b);
#elif defined(__wasm_simd128__)
    return __builtin_wasm_pmax_f32x4(b, a);
#else
    return choose(a > b, a, b);
#endif
}

KERNEL inline lanes lesser(lanes a, lanes b) {
#ifdef __SSE2__
    return __builtin_ia32_minps(a, b);
#elif defined(__wasm_simd128__)
    return __builtin_wasm_pmin_f32x4(b, a);
#else
    return choose(a < b, a, b);
#endif
}

KERNEL inline lanes if_positive(lanes x, lanes a, lanes b) {
    return choose(x > 0, a, b);
}

/// Interleaves x with z, and y with w. Done twice, that transposes them.
KERNEL inline lanes4 zip(lanes4 q) {
    return (lanes4){{q.x[0], q.z[0], q.x[1], q.z[1]},
                    {q.x[2], q.z[2], q.x[3], q.z[3]},
                    {q.y[0], q.w[0], q.y[1], q.w[1]},
                    {q.y[2], q.w[2], q.y[3], q.w[3]}};
}

KERNEL inline lanes4 gather(const void *base, size_t stride, const uint32_t *indices) {
    const char *bytes = base;
    return zip(zip((lanes4){
        read_lanes(bytes + indices[0] * stride, 0), read_lanes(bytes + indices[1] * stride, 0),
        read_lanes(bytes + indices[2] * stride, 0), read_lanes(bytes + indices[3] * stride, 0)}));
}

KERNEL inline void scatter(void *base, size_t stride, const uint32_t *indices, lanes4 q) {
    char *bytes = base;
    q = zip(zip(q));
    write_lanes(bytes + indices[0] * stride, 0, q.x);
    write_lanes(bytes + indices[1] * stride, 0, q.y);
    write_lanes(bytes + indices[2] * stride, 0, q.z);
    write_lanes(bytes + indices[3] * stride, 0, q.w);
}

const tw_kernel *tw_kernel_simd128(void) {
    static const tw_kernel kernel = KERNEL_NAMED("128 bits");
    return &kernel;
}
#else
const tw_kernel *tw_kernel_simd128(void) {
    return NULL;
}
#endif
