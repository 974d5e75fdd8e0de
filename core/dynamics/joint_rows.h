// The rows that joints with a pivot or a track are made of. Each function adds its rows at `row`, and returns the next.
#pragma once

#include "dynamics/joint.h"

static inline ConstraintRow *push_row(ConstraintRow *row, Vec3 way, const Vec3 arms[2], double error)
{
    row->jacobian.way = way, row->jacobian.arms[0] = arms[0], row->jacobian.arms[1] = arms[1],
    row->jacobian.twist = VEC_ZERO;
    row->error = error;
    row->one_sided = false;
    return row + 1;
}

/// `error` is in radians.
static inline ConstraintRow *twist_row(ConstraintRow *row, const Joint *joint, Vec3 axis, double error, bool one_sided)
{
    row->jacobian.way = row->jacobian.arms[0] = row->jacobian.arms[1] = VEC_ZERO,
    row->jacobian.twist = vscale(axis, joint->size);
    row->error = joint->size * error;
    row->one_sided = one_sided;
    return row + 1;
}

/// True if the world itself allows no move along `way`, nor any turn but about it, so that no row need.
static inline bool is_square_to_plane(const Side sides[2], Vec3 way)
{
    return sides->planar && square(way.x) + square(way.y) < 1e-20;
}

static inline Vec3 joint_axis(const Joint *joint, const Side sides[2], int end)
{
    return rotate(sides[end].state.rot, joint->axes[end]);
}

/// The anchors stay together.
static inline ConstraintRow *pin_rows(ConstraintRow *row, const Joint *joint, const Side sides[2])
{
    const Vec3 arms[] = {rotate(sides[0].state.rot, joint->anchors[0]), rotate(sides[1].state.rot, joint->anchors[1])};
    Vec3 apart = vsub(vadd(sides[1].state.pos, arms[1]), vadd(sides[0].state.pos, arms[0]));
    row = push_row(row, vec(1, 0, 0), arms, apart.x);
    row = push_row(row, vec(0, 1, 0), arms, apart.y);
    return sides->planar ? row : push_row(row, vec(0, 0, 1), arms, apart.z);
}

/// The second axis stays square to two directions across the first: d(across·other)/dt = (other × across)·Δω.
static inline ConstraintRow *axle_rows(ConstraintRow *row, const Joint *joint, const Side sides[2])
{
    Vec3 axis = joint_axis(joint, sides, 0);
    if (is_square_to_plane(sides, axis)) return row;
    Vec3 other = joint_axis(joint, sides, 1), mark = rotate(sides[0].state.rot, joint->marks[0]),
         across[] = {mark, vcross(axis, mark)};
    UNROLLED (int k = 0; k < 2; k++)
        row = twist_row(row, joint, vcross(other, across[k]), vdot(across[k], other), false);
    return row;
}

/// Neither body turns from the other.
ConstraintRow *lock_rows(ConstraintRow *row, const Joint *joint, const Side sides[2]);

/// The turn about the axis stays within the limits, if there are any.
ConstraintRow *stop_rows(ConstraintRow *row, const Joint *joint, const Side sides[2]);

/// The `drive` of a motor that turns about the axis.
Jacobian about_axis(const Joint *joint, const Side sides[2]);

/// The `swing_rate` of a joint with an axle.
double axle_rate(const Model *model, const Link *link, const Side sides[2]);

/// Its `freedom`.
double axle_freedom(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way);
