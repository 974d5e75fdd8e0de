// What the files that measure gaps share.
#pragma once

#include "collide/boxes.h"

/// `apart` is the distance between the cores along `normal`, ending at `on_b`.
static inline Separation separation_along(const Solid *a, const Solid *b, Vec3 normal, double apart, Vec3 on_b,
                                          Nearest nearest)
{
    double distance = apart - a->part->radius - b->part->radius;
    return (Separation){distance, normal,  vmadd(on_b, normal, -(b->part->radius + distance / 2)), nearest, 0,
                        VEC_ZERO, VEC_ZERO};
}

/// False if two points are too close together for rounding to leave a direction between them.
static inline bool are_distinct(Vec3 on_a, Vec3 on_b)
{
    Vec3 across = vsub(on_b, on_a);
    return vdot(across, across) > 1e-26 * vdot(on_b, on_b);
}

static inline Separation across_points(const Solid *a, Vec3 on_a, const Solid *b, Vec3 on_b, Vec3 fallback)
{
    Vec3 across = vsub(on_b, on_a);
    double apart = vlength(across);
    return separation_along(a, b, are_distinct(on_a, on_b) ? vdiv(across, apart) : fallback, apart, on_b, NEAR_LINES);
}

/// The gap from the box's widest face. `own` is the ball's centre in its axes, and `gaps` are the heights of that
/// above the three nearer faces.
static inline Separation box_face_to_ball(const Solid *box, const Solid *ball, Vec3 own, Vec3 gaps)
{
    int face = box_best_face(gaps, own);
    Separation gap = separation_along(box, ball, box_normal(&box->rot, face), vmost(gaps), ball->pos, NEAR_FACE_OF_A);
    gap.face = face;
    return gap;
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

/// A face, and how far outside it all of the other hull is.
typedef struct FaceGap {
    int face;
    double apart; ///< m
} FaceGap;

/// Two edges, and the gap along the axis square to both, which is in a's axes.
typedef struct EdgeGap {
    Edge of_a, of_b;
    Vec3 normal;
    double apart; ///< m
} EdgeGap;

static inline Separation separation_from_edges(const Solid *a, const Solid *b, const EdgeGap *gap)
{
    Vec3 q[2];
    edge_in_world(b, &gap->of_b, q);
    return separation_across_edges(a, &gap->of_a, b, q, gap->normal, gap->apart);
}

/// The widest gap along a face's normal or, if it is wider by `tie` metres, across two edges.
Separation separation_of_hulls(const Solid *a, const Solid *b, double tie);
