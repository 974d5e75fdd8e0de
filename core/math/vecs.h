// A vector in each lane. Include lanes.h or float_lanes.h first.
#pragma once

typedef struct Vecs {
    Lanes x, y, z;
} Vecs;

INLINE Lanes dots(Vecs a, Vecs b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Vecs crosses(Vecs a, Vecs b)
{
    return (Vecs){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE Vecs scaled(Vecs a, Lanes s)
{
    return (Vecs){a.x * s, a.y * s, a.z * s};
}

INLINE Vecs sums(Vecs a, Vecs b)
{
    return (Vecs){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vecs differences(Vecs a, Vecs b)
{
    return (Vecs){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vecs vecs_at(const Lanes *numbers)
{
    return (Vecs){numbers[0], numbers[1], numbers[2]};
}

INLINE void put_vecs(Lanes *numbers, Vecs a)
{
    numbers[0] = a.x, numbers[1] = a.y, numbers[2] = a.z;
}

/// As vperpendicular, but zero for zero.
INLINE Vecs tangent_to(Vecs n)
{
    Mask flat = size(n.z) < all(0.9F);
    Vecs along = {choose(flat, n.y, n.z), choose(flat, -n.x, all(0)), choose(flat, all(0), -n.x)};
    return scaled(along, 1 / root(most(dots(along, along), all(1e-30F))));
}
