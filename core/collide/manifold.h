// The points at which two parts touch or are about to.
#pragma once

#include "collide/distance.h"

#define MANIFOLD_POINTS 8

typedef struct Manifold {
    int count;       ///< At least one.
    double distance; ///< m: the least of the points'
    double lasts;    ///< s: at the present velocities, how long these points describe the pair
    Separation points[MANIFOLD_POINTS];
} Manifold;

/// `gap` is separation_between(a, b), and `slop` is the distance below which two gaps count as equal.
void manifold_from_separation(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold);

/// As above, for a body that is sliding or rolling. Where a face within `slop` of separating the parts lets it
/// carry on, that face is used rather than one that would stop it: so a seam between tiles is no obstacle.
void manifold_sliding(const Solid *a, const Solid *b, double slop, Manifold *manifold);

/// How fast the parts approach at one point, in m/s.
static inline double closing_speed(const Solid *a, const Solid *b, const Separation *point)
{
    return vdot(point->normal, vsub(solid_velocity(a, point->point), solid_velocity(b, point->point)));
}

/// The fastest approach among the points no more than `margin` wider than the nearest.
double manifold_closing(const Solid *a, const Solid *b, const Manifold *manifold, double margin);
