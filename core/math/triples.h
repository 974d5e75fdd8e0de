// A vector in the first three of four lanes, for work on one thing at a time. The last lane means nothing.
#pragma once

#include "math/lanes.h"
#include "math/rotation.h"

_Static_assert(LANES == 4, "a triple needs four lanes");

INLINE Lanes lanes_of(Vec3 a)
{
    return (Lanes){a.x, a.y, a.z, a.z};
}

INLINE Vec3 vec_of(Lanes a)
{
    return vec(a[0], a[1], a[2]);
}

/// Each axis takes the value of the next.
INLINE Lanes next(Lanes a)
{
    return __builtin_shufflevector(a, a, 1, 2, 0, 3);
}

INLINE Lanes previous(Lanes a)
{
    return __builtin_shufflevector(a, a, 2, 0, 1, 3);
}

INLINE Lanes cross(Lanes a, Lanes b)
{
    return next(a * next(b) - next(a) * b);
}

/// A blend of these is as mat_unapply.
INLINE void find_rows(const Mat3 *m, Lanes rows[3])
{
    UNROLLED (int i = 0; i < 3; i++) rows[i] = lanes_of(vec(vaxis(m->x, i), vaxis(m->y, i), vaxis(m->z, i)));
}

INLINE Lanes blend(const Lanes parts[3], Vec3 shares)
{
    return parts[0] * shares.x + parts[1] * shares.y + parts[2] * shares.z;
}
