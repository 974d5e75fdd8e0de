// Moves records of six doubles into and out of lanes, two numbers at a time. See lanes.h.
#pragma once

#include "math/lanes.h"

/// Pair `k` of the records of every second lane, from `first`.
INLINE Lanes gather_pairs(const double *records, const int *indices, int first, ptrdiff_t k)
{
#define PAIR(lane) (*(const Two *)(records + 6 * (ptrdiff_t)indices[first + (lane)] + 2 * k))
#if LANES == 2
    return PAIR(0);
#else
    return __builtin_shufflevector(PAIR(0), PAIR(2), 0, 1, 2, 3);
#endif
#undef PAIR
}

/// Exchanges the odd lanes of `a` with the even lanes of `b`.
INLINE void transpose(Lanes a, Lanes b, Lanes *out)
{
#if LANES == 2
    out[0] = __builtin_shufflevector(a, b, 0, 2);
    out[1] = __builtin_shufflevector(a, b, 1, 3);
#else
    out[0] = __builtin_shufflevector(a, b, 0, 4, 2, 6);
    out[1] = __builtin_shufflevector(a, b, 1, 5, 3, 7);
#endif
}

INLINE void gather_records(const double *records, const int *indices, Lanes fields[6])
{
    UNROLLED (ptrdiff_t k = 0; k < 3; k++)
        transpose(gather_pairs(records, indices, 0, k), gather_pairs(records, indices, 1, k), fields + 2 * k);
}

/// Record 0 is never written, so threads may share it.
INLINE void scatter_records(double *records, const int *indices, const Lanes fields[6])
{
    Lanes pairs[3][2];
    double unused[6];
    UNROLLED (ptrdiff_t k = 0; k < 3; k++) transpose(fields[2 * k], fields[2 * k + 1], pairs[k]);
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        Two *record = (Two *)(indices[lane] ? records + 6 * (ptrdiff_t)indices[lane] : unused);
        UNROLLED (int k = 0; k < 3; k++)
            record[k] = (Two){pairs[k][lane % 2][lane / 2 * 2], pairs[k][lane % 2][lane / 2 * 2 + 1]};
    }
}
