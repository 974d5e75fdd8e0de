// What the files that measure gaps share.
#pragma once

#include "collide/distance.h"

/// `apart` is the distance between the cores along `normal`, ending at `on_b`.
static inline Separation separation_along(const Solid *a, const Solid *b, Vec3 normal, double apart, Vec3 on_b,
                                          Nearest nearest)
{
    double distance = apart - a->part->radius - b->part->radius;
    return (Separation){distance, normal,  vmadd(on_b, normal, -(b->part->radius + distance / 2)), nearest, 0,
                        VEC_ZERO, VEC_ZERO};
}

static inline void edge_in_world(const Solid *solid, const Edge *edge, Vec3 ends[2])
{
    ends[0] = solid_to_world(solid, solid->part->points[edge->tail]);
    ends[1] = solid_to_world(solid, solid->part->points[edge->head]);
}

/// The direction square to an edge and to `other` that points out of the hull; zero if they are parallel.
static inline Vec3 edge_axis(const Hull *hull, const Edge *edge, Vec3 other)
{
    Vec3 along = vsub(hull->points[edge->head], hull->points[edge->tail]), axis = vcross(along, other);
    if (vdot(axis, axis) <= 1e-14 * vdot(along, along) * vdot(other, other)) return VEC_ZERO;
    double outward = vdot(axis, vadd(hull->faces[edge->left].normal, hull->faces[edge->right].normal));
    return vunit(outward < 0 ? vneg(axis) : axis);
}

/// The gap across an edge of `a` and the segment `q` of `b`, along `normal`, which is in a's axes.
Separation separation_across_edges(const Solid *a, const Edge *edge, const Solid *b, const Vec3 q[2], Vec3 normal,
                                   double apart);

/// The widest gap along a face's normal or, if it is wider by `tie` metres, across two edges.
Separation separation_of_hulls(const Solid *a, const Solid *b, double tie);
