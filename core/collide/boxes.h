// Separating axes for two boxes, of half sizes `a` and `b`, where `turn` and `shift` place b in a's axes.
#pragma once

#include "collide/distance.h"

/// The gaps along the three axes of `a`.
static inline Vec3 box_face_gaps(Vec3 a, Vec3 b, const Placement *b_in_a)
{
    const Mat3 *turn = &b_in_a->turn;
    return vsub(vsub(vabs(b_in_a->shift), a), mat_apply(&(Mat3){vabs(turn->x), vabs(turn->y), vabs(turn->z)}, b));
}

/// The gaps along the cross products of each axis of `a` with axis `j` of `b`. Those products are not unit vectors:
/// each gap is too small by a factor of the length, whose square is given in `squares`.
static inline Vec3 box_edge_gaps(Vec3 a, Vec3 b, const Placement *b_in_a, int j, Vec3 *squares)
{
    const Vec3 axes[] = {b_in_a->turn.x, b_in_a->turn.y, b_in_a->turn.z};
    Vec3 s = vabs(axes[j]), of_a = {a.y * s.z + a.z * s.y, a.z * s.x + a.x * s.z, a.x * s.y + a.y * s.x};
    Vec3 of_b =
        vmadd(vscale(vabs(axes[(j + 2) % 3]), vaxis(b, (j + 1) % 3)), vabs(axes[(j + 1) % 3]), vaxis(b, (j + 2) % 3));
    *squares = vec(s.y * s.y + s.z * s.z, s.z * s.z + s.x * s.x, s.x * s.x + s.y * s.y);
    return vsub(vsub(vabs(vcross(axes[j], b_in_a->shift)), of_b), of_a);
}

/// The widest gap across any two of their edges.
static inline double widest_across_boxes(Vec3 a, Vec3 b, const Mat3 *turn, Vec3 shift)
{
    const Vec3 axes[] = {turn->x, turn->y, turn->z}, sizes[] = {vabs(turn->x), vabs(turn->y), vabs(turn->z)};
    double widest = -INFINITY;
    UNROLLED (int j = 0; j < 3; j++) {
        Vec3 apart = vabs(vcross(axes[j], shift));
        Vec3 own = vmadd(vscale(sizes[(j + 2) % 3], vaxis(b, (j + 1) % 3)), sizes[(j + 1) % 3], vaxis(b, (j + 2) % 3));
        UNROLLED (int i = 0; i < 3; i++) {
            double p = vaxis(sizes[j], (i + 1) % 3), q = vaxis(sizes[j], (i + 2) % 3), length = p * p + q * q;
            double gap = vaxis(apart, i) - vaxis(own, i) - vaxis(a, (i + 1) % 3) * q - vaxis(a, (i + 2) % 3) * p;
            if (length > 1e-14) widest = greater(widest, (gap + 1e-15 * (vmost(a) + vmost(b))) / sqrt(length));
        }
    }
    return widest;
}

/// The face of `a` that has all of `b` farthest outside it.
static inline int widest_box_face(Vec3 a, Vec3 b, const Mat3 *turn, Vec3 shift, double *apart)
{
    Vec3 gaps = vsub(vsub(vabs(shift), a), mat_apply(&(Mat3){vabs(turn->x), vabs(turn->y), vabs(turn->z)}, b));
    *apart = vmost(gaps);
    int axis = gaps.x == *apart ? 0 : gaps.y == *apart ? 1 : 2;
    return 2 * axis + (vaxis(shift, axis) < 0);
}
