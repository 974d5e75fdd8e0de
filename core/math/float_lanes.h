// As lanes.h, for vectors of LANES floats.
#pragma once

#include "math/vec3.h"

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline)) LANES_TARGET

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));
typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

INLINE Lanes all(float value)
{
    return value - (Lanes){0};
}
INLINE Lanes choose(Mask mask, Lanes yes, Lanes no)
{
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}
// Compilers do not reliably find the one instruction that does each of these.
#ifdef __wasm_simd128__
#define least(a, b) __builtin_wasm_pmin_f32x4(b, a)
#define most(a, b) __builtin_wasm_pmax_f32x4(b, a)
#elif defined __x86_64__ && LANES == 4
#define least(a, b) __builtin_ia32_minps(a, b)
#define most(a, b) __builtin_ia32_maxps(a, b)
#elif defined __x86_64__
#define least(a, b) __builtin_ia32_minps256(a, b)
#define most(a, b) __builtin_ia32_maxps256(a, b)
#else
INLINE Lanes least(Lanes a, Lanes b)
{
    return choose(a < b, a, b);
}
INLINE Lanes most(Lanes a, Lanes b)
{
    return choose(a > b, a, b);
}
#endif
INLINE Lanes size(Lanes a)
{
    return (Lanes)((Mask)a & INT32_MAX);
}
INLINE Lanes root(Lanes a)
{
    for (int i = 0; i < LANES; i++) a[i] = sqrtf(a[i]);
    return a;
}

// Lane numbers for a shuffle that does the same within each group of four.
#define FOUR_FROM(n, a, b, c, d) (n) + (a), (n) + (b), (n) + (c), (n) + (d)
#if LANES == 4
#define BY_FOURS(...) FOUR_FROM(0, __VA_ARGS__)
#define LANES_JOIN(QUAD) QUAD(0)
#else
#include <immintrin.h>
#define BY_FOURS(...) FOUR_FROM(0, __VA_ARGS__), FOUR_FROM(4, __VA_ARGS__)
#define LANES_JOIN(QUAD) _mm256_insertf128_ps(_mm256_castps128_ps256(QUAD(0)), QUAD(4), 1)
#endif

/// Transposes each 4 by 4 square of four vectors.
INLINE void transpose(const Lanes in[4], Lanes out[4])
{
    UNROLLED (int half = 0; half < 2; half++) {
        Lanes top = half ? __builtin_shufflevector(in[0], in[1], BY_FOURS(2, LANES + 2, 3, LANES + 3))
                         : __builtin_shufflevector(in[0], in[1], BY_FOURS(0, LANES, 1, LANES + 1));
        Lanes bottom = half ? __builtin_shufflevector(in[2], in[3], BY_FOURS(2, LANES + 2, 3, LANES + 3))
                            : __builtin_shufflevector(in[2], in[3], BY_FOURS(0, LANES, 1, LANES + 1));
        out[half + half] = __builtin_shufflevector(top, bottom, BY_FOURS(0, 1, LANES, LANES + 1));
        out[half + half + 1] = __builtin_shufflevector(top, bottom, BY_FOURS(2, 3, LANES + 2, LANES + 3));
    }
}

/// Four floats from `offset` bytes into each lane's record, as four vectors.
INLINE void gather_quads(void *const records[LANES], size_t offset, Lanes out[4])
{
    Lanes in[4];
#define QUAD(lane) (*(const Quad *)((const char *)records[i + (lane)] + offset))
    UNROLLED (int i = 0; i < 4; i++) in[i] = LANES_JOIN(QUAD);
#undef QUAD
    transpose(in, out);
}

INLINE void scatter_quads(void *const records[LANES], size_t offset, const Lanes in[4])
{
    Lanes out[4];
    transpose(in, out);
#define PUT(first)                                                                                                     \
    *(Quad *)((char *)records[i + (first)] + offset) =                                                                 \
        __builtin_shufflevector(out[i], out[i], FOUR_FROM(first, 0, 1, 2, 3))
    UNROLLED (int i = 0; i < 4; i++) {
        PUT(0);
#if LANES > 4
        PUT(4);
#endif
    }
#undef PUT
}
