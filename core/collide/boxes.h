// Separating axes for two boxes, of half sizes `a` and `b`.
#pragma once

#include "collide/distance.h"

static inline Vec3 box_axis(const Mat3 *turn, int axis)
{
    const Vec3 *axes[] = {&turn->x, &turn->y, &turn->z};
    return *axes[axis];
}

/// The normal of a face of a box that is turned by `turn`.
static inline Vec3 box_normal(const Mat3 *turn, int face)
{
    return vscale(box_axis(turn, face >> 1), 1 - 2 * (face & 1));
}

/// Half the size of `b` along the three axes of `a`.
static inline Vec3 box_extent(Vec3 b, const Placement *b_in_a)
{
    const Mat3 *turn = &b_in_a->turn;
    return mat_apply(&(Mat3){vabs(turn->x), vabs(turn->y), vabs(turn->z)}, b);
}

/// The gaps along the three axes of `a`.
static inline Vec3 box_face_gaps(Vec3 a, Vec3 b, const Placement *b_in_a)
{
    return vsub(vsub(vabs(b_in_a->shift), a), box_extent(b, b_in_a));
}

/// The gaps along the cross products of each axis of `a` with axis `j` of `b`. Those products are not unit vectors:
/// each gap is too small by a factor of the length, whose square is given in `squares`.
static inline Vec3 box_edge_gaps(Vec3 a, Vec3 b, const Placement *b_in_a, int j, Vec3 *squares)
{
    const Mat3 *turn = &b_in_a->turn;
    Vec3 s = vabs(box_axis(turn, j)), of_a = {a.y * s.z + a.z * s.y, a.z * s.x + a.x * s.z, a.x * s.y + a.y * s.x};
    Vec3 of_b = vmadd(vscale(vabs(box_axis(turn, (j + 2) % 3)), vaxis(b, (j + 1) % 3)),
                      vabs(box_axis(turn, (j + 1) % 3)), vaxis(b, (j + 2) % 3));
    *squares = vec(s.y * s.y + s.z * s.z, s.z * s.z + s.x * s.x, s.x * s.x + s.y * s.y);
    return vsub(vsub(vabs(vcross(box_axis(turn, j), b_in_a->shift)), of_b), of_a);
}

/// The face, on the side of `toward`, of the axis with the highest score; of equals, the first.
static inline int box_best_face(Vec3 scores, Vec3 toward)
{
    int past_x = scores.x < greater(scores.y, scores.z), axis = past_x + (past_x & (scores.y < scores.z));
    const double sides[] = {toward.x, toward.y, toward.z};
    return 2 * axis + (sides[axis] < 0);
}
