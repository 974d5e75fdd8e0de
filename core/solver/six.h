// Vectors of six numbers: a body's velocity and spin, or what a row does to them.
#pragma once

#include "math/vec3.h"

typedef double Six[6];

static inline double dot6(const double *a, const double *b)
{
    const Two *x = (const Two *)a, *y = (const Two *)b;
    Two sum = x[0] * y[0] + x[1] * y[1] + x[2] * y[2];
    return sum[0] + sum[1];
}

/// a += b·s
static inline void add6(double *restrict a, const double *restrict b, double s)
{
    UNROLLED (int i = 0; i < 3; i++) ((Two *)a)[i] += ((const Two *)b)[i] * s;
}

static inline void store6(double *out, Vec3 first, Vec3 second)
{
    Two *pairs = (Two *)out; // as they will be read
    pairs[0] = (Two){first.x, first.y};
    pairs[1] = (Two){first.z, second.x};
    pairs[2] = (Two){second.y, second.z};
}
