// Vectors of LANES doubles, for code that is compiled once for each width. LANES_TARGET is the attribute that allows
// that width's instructions. Nothing is fused or reordered, so every width gives the same bits.
#pragma once

#include "math/vec3.h"

#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline)) LANES_TARGET

typedef double Lanes __attribute__((vector_size(8 * LANES)));
typedef int64_t Mask __attribute__((vector_size(8 * LANES)));
typedef uint64_t Bits __attribute__((vector_size(8 * LANES)));

INLINE Lanes all(double value)
{
    return value - (Lanes){0};
}
INLINE Lanes load(const double *from)
{
    Lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}
INLINE void store(double *to, Lanes value)
{
    memcpy(to, &value, sizeof value);
}
INLINE Lanes choose(Mask mask, Lanes yes, Lanes no)
{
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}
// Compilers do not reliably find the one instruction that does each of these.
#if defined __x86_64__ && LANES == 2
#define least(a, b) __builtin_ia32_minpd(a, b)
#define most(a, b) __builtin_ia32_maxpd(a, b)
#elif defined LANES_AVX2
#define least(a, b) __builtin_ia32_minpd256(a, b)
#define most(a, b) __builtin_ia32_maxpd256(a, b)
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
    return (Lanes)((Mask)a & INT64_MAX);
}
INLINE Lanes root(Lanes a)
{
    for (int i = 0; i < LANES; i++) a[i] = sqrt(a[i]);
    return a;
}
INLINE bool any(Mask mask)
{
    int64_t sum = 0;
    for (int i = 0; i < LANES; i++) sum |= mask[i];
    return sum;
}
