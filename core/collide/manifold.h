// The points at which two parts touch or are about to.
#pragma once

#include "collide/distance.h"

#define MANIFOLD_POINTS 8

/// A rigid move, as from the start of a step to its end.
typedef struct Move {
    Vec3 from, to;
    bool turns;
    Mat3 turn; ///< If it does.
} Move;

/// A Separation less its lines, which few points have. A heap's step reads every point, so they are kept small.
typedef struct ManifoldPoint {
    double distance;
    Vec3 normal, point;
    Nearest nearest;
    bool has_lines;
} ManifoldPoint;

typedef struct Manifold {
    int count;       ///< At least one.
    bool is_timed;   ///< The caller sets this to have `lasts` worked out. Else that is infinite.
    double distance; ///< m: the least of the points'
    double lasts;    ///< s: at the present velocities, how long these points describe the pair
    ManifoldPoint points[MANIFOLD_POINTS];
    Vec3 lines[MANIFOLD_POINTS][2]; ///< Set only for the points that have them.
} Manifold;

static inline void manifold_set(Manifold *manifold, int i, const Separation *gap)
{
    bool has_lines = gap->nearest == NEAR_LINES && !(vzero(gap->line_a) && vzero(gap->line_b));
    manifold->points[i] = (ManifoldPoint){gap->distance, gap->normal, gap->point, gap->nearest, has_lines};
    if (has_lines) manifold->lines[i][0] = gap->line_a, manifold->lines[i][1] = gap->line_b;
}

/// Leaves the rest in order.
void manifold_remove(Manifold *manifold, int i);

/// What the gap at point `i` becomes, between the same two features, after the parts move.
double manifold_gap_after(const Manifold *manifold, int i, const double radii[2], const Move moves[2]);

/// `gap` is separation_between(a, b), and `slop` is the distance below which two gaps count as equal.
void manifold_from_separation(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold);

/// As above, for a body that is sliding or rolling. Where a face within `slop` of separating the parts lets it
/// carry on, that face is used rather than one that would stop it: so a seam between tiles is no obstacle.
/// See cross_seam for `seconds`. If that is infinite, a round part keeps to a sheet's plane however far off it is.
void manifold_sliding(const Solid *a, const Solid *b, double slop, double seconds, Manifold *manifold);

/// How fast the parts approach at one point, in m/s.
static inline double closing_speed(const Solid *a, const Solid *b, const ManifoldPoint *point)
{
    return vdot(point->normal, vsub(solid_velocity(a, point->point), solid_velocity(b, point->point)));
}

/// The fastest approach among the points no more than `margin` wider than the nearest.
double manifold_closing(const Solid *a, const Solid *b, const Manifold *manifold, double margin);

/// The mean of the same points.
Vec3 manifold_middle(const Manifold *manifold, double margin);
