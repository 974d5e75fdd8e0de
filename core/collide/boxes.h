// The axes and faces of a box.
#pragma once

#include "collide/distance.h"

/// For each face, the axes that lie in it, in the order that makes its normal the third.
static const unsigned char box_face_axes[6][2] = {{1, 2}, {2, 1}, {2, 0}, {0, 2}, {0, 1}, {1, 0}};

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

/// Of boxes along the same axes, with these gaps along each: the square of their distance.
static inline double squared_distance(Vec3 gaps)
{
    Vec3 twice = vadd(gaps, vabs(gaps));
    return vdot(twice, twice) / 4;
}

/// The face, on the side of `toward`, of the axis with the highest score; of equals, the first.
static inline int box_best_face(Vec3 scores, Vec3 toward)
{
    int past_x = scores.x < greater(scores.y, scores.z), axis = past_x + (past_x & (scores.y < scores.z));
    const double sides[] = {toward.x, toward.y, toward.z};
    return 2 * axis + (sides[axis] < 0);
}
