// Separating axes for two boxes, of half sizes `a` and `b`, where `turn` and `shift` place b in a's axes.
#pragma once

#include "math/rotation.h"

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
