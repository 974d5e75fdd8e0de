// The algebra of Lorentz cones, x[0] ≥ |x[1..]|, of one to four dimensions. One of one dimension is a plain bound.
#pragma once

#include "math/vec3.h"

/// A point in or near such a cone. The dimensions that it lacks are zero.
typedef struct Lorentz {
    double head;
    Vec3 tail;
} Lorentz;

/// a + b·s
static inline Lorentz lorentz_madd(Lorentz a, Lorentz b, double s)
{
    return (Lorentz){a.head + b.head * s, vmadd(a.tail, b.tail, s)};
}

static inline double lorentz_dot(Lorentz a, Lorentz b)
{
    return a.head * b.head + vdot(a.tail, b.tail);
}

/// head² - |tail|², which rounding is not let take to zero.
static inline double lorentz_depth(Lorentz a)
{
    return greater(square(a.head) - vdot(a.tail, a.tail), 1e-16 * square(a.head));
}

/// Jordan's product.
static inline Lorentz lorentz_times(Lorentz a, Lorentz b)
{
    return (Lorentz){lorentz_dot(a, b), vmadd(vscale(a.tail, b.head), b.tail, a.head)};
}

/// What `b` must be multiplied by to give `a`.
static inline Lorentz lorentz_over(Lorentz a, Lorentz b)
{
    double head = (a.head * b.head - vdot(a.tail, b.tail)) / lorentz_depth(b);
    return (Lorentz){head, vdiv(vmadd(a.tail, b.tail, -head), b.head)};
}

/// One over the greatest multiple of `step` that keeps `from` in the cone; zero or less if any does.
static inline double lorentz_crowding(Lorentz from, Lorentz step)
{
    double root = sqrt(lorentz_depth(from)), along = (from.head * step.head - vdot(from.tail, step.tail)) / root;
    return (vlength(vmadd(step.tail, from.tail, -(along + step.head) / (from.head + root))) - along) / root;
}

/// Nesterov and Todd's symmetric matrix S for a pair in the cone, with S·x = S⁻¹·z. It is a boost, times a size.
typedef struct Scaling {
    Lorentz boost;
    double size;
} Scaling;

static inline Scaling lorentz_scaling(Lorentz x, Lorentz z)
{
    double per_x = 1 / sqrt(lorentz_depth(x)), per_z = 1 / sqrt(lorentz_depth(z));
    double share = 1 / sqrt(2 + 2 * lorentz_dot(x, z) * per_x * per_z);
    Vec3 tail = vmadd(vscale(z.tail, per_z * share), x.tail, -per_x * share);
    return (Scaling){{sqrt(1 + vdot(tail, tail)), tail}, sqrt(per_x / per_z)};
}

/// S·a
static inline Lorentz lorentz_scale(const Scaling *scaling, Lorentz a)
{
    const Lorentz *boost = &scaling->boost;
    double along = vdot(boost->tail, a.tail);
    return (Lorentz){(boost->head * a.head + along) * scaling->size,
                     vscale(vmadd(a.tail, boost->tail, a.head + along / (1 + boost->head)), scaling->size)};
}
