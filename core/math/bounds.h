// Axis-aligned boxes.
#pragma once

#include "math/vec3.h"

typedef struct Bounds {
    Vec3 low, high;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Bounds bounds_join(Bounds a, Bounds b)
{
    return (Bounds){vmin(a.low, b.low), vmax(a.high, b.high)};
}
static inline Bounds bounds_include(Bounds a, Vec3 point)
{
    return bounds_join(a, (Bounds){point, point});
}
static inline Bounds bounds_of_points(const Vec3 *points, int count)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++) bounds = bounds_include(bounds, points[i]);
    return bounds;
}
/// Every sum of a point of `a` and a point of `b`.
static inline Bounds bounds_sum(Bounds a, Bounds b)
{
    return (Bounds){vadd(a.low, b.low), vadd(a.high, b.high)};
}
static inline Bounds bounds_around(Vec3 centre, Vec3 half)
{
    return (Bounds){vsub(centre, half), vadd(centre, half)};
}
static inline Bounds bounds_grow(Bounds a, double margin)
{
    return bounds_sum(a, bounds_around(VEC_ZERO, vec(margin, margin, margin)));
}
static inline Vec3 bounds_size(Bounds a)
{
    return vsub(a.high, a.low);
}
static inline Vec3 bounds_centre(Bounds a)
{
    return vscale(vadd(a.low, a.high), 0.5);
}

static inline bool bounds_overlap(Bounds a, Bounds b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
           a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool bounds_contain(Bounds outer, Bounds inner)
{
    return vleast(vsub(inner.low, outer.low)) >= 0 && vleast(vsub(outer.high, inner.high)) >= 0;
}
