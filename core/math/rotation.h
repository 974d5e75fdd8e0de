// Rotations as unit quaternions, and the matrices made from them.
#pragma once

#include "math/vec3.h"

typedef struct Quat {
    Vec3 v;
    double w;
} Quat;

/// Three columns: for a rotation, where it takes x, y and z.
typedef struct Mat3 {
    Vec3 x, y, z;
} Mat3;

#define QUAT_IDENTITY ((Quat){{0, 0, 0}, 1})
#define MAT_IDENTITY ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

/// First `b`, then `a`.
static inline Quat quat_mul(Quat a, Quat b)
{
    return (Quat){vmadd(vmadd(vcross(a.v, b.v), b.v, a.w), a.v, b.w), a.w * b.w - vdot(a.v, b.v)};
}

static inline Quat quat_inverse(Quat q)
{
    return (Quat){vneg(q.v), q.w};
}

static inline Quat quat_unit(Quat q)
{
    double length = sqrt(vdot(q.v, q.v) + q.w * q.w);
    return (Quat){vdiv(q.v, length), q.w / length};
}

/// The same for a product of unit quaternions, which only rounding has changed in length. It needs no root.
static inline Quat quat_tidy(Quat q)
{
    double scale = 1.5 - 0.5 * (vdot(q.v, q.v) + q.w * q.w);
    return (Quat){vscale(q.v, scale), q.w * scale};
}

static inline Vec3 rotate(Quat q, Vec3 a)
{
    Vec3 twice = vscale(vcross(q.v, a), 2);
    return vadd(vmadd(a, twice, q.w), vcross(q.v, twice));
}

static inline Vec3 unrotate(Quat q, Vec3 a)
{
    return rotate(quat_inverse(q), a);
}
static inline Vec3 mat_apply(const Mat3 *m, Vec3 a)
{
    return vmadd(vmadd(vscale(m->x, a.x), m->y, a.y), m->z, a.z);
}
/// Multiplies by the transpose.
static inline Vec3 mat_unapply(const Mat3 *m, Vec3 a)
{
    return vec(vdot(m->x, a), vdot(m->y, a), vdot(m->z, a));
}

/// Exact at every multiple of 90°, so that a vertical throw is vertical.
void sin_cos_degrees(double degrees, double *sine, double *cosine);

/// The unit vector `angle` degrees above the horizontal, `yaw` degrees from +x toward -z.
Vec3 direction(double angle, double yaw);

/// `axis` is a unit vector.
Quat quat_about(Vec3 axis, double degrees);

/// Turns +x onto direction(angle, yaw), after rolling about it.
Quat quat_aim(double angle, double yaw, double roll);

/// The rotation about `turn` by its length in radians.
static inline Quat quat_from_turn(Vec3 turn)
{
    double x = vdot(turn, turn) / 4; // half the angle, squared
    if (x < 0.01) {                  // Taylor's series, right to rounding: most turns are this small
        double sine = 1 + x * (-1.0 / 6 + x * (1.0 / 120 + x * (-1.0 / 5040 + x * (1.0 / 362880))));
        double cosine = 1 + x * (-0.5 + x * (1.0 / 24 + x * (-1.0 / 720 + x * (1.0 / 40320 + x * (-1.0 / 3628800)))));
        return (Quat){vscale(turn, sine / 2), cosine};
    }
    double angle = vlength(turn);
    return (Quat){vscale(turn, sin(angle / 2) / angle), cos(angle / 2)};
}

/// The inverse of quat_from_turn, the short way round.
Vec3 quat_to_turn(Quat q);

static inline Mat3 quat_matrix(Quat q)
{
    double x = q.v.x, y = q.v.y, z = q.v.z, w = q.w;
    return (Mat3){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

/// Solves m·x = b. False if `m` is singular.
bool mat_solve(const Mat3 *m, Vec3 b, Vec3 *x);

/// The eigenvalues of a symmetric matrix, and the rotation that takes x, y and z to its eigenvectors.
Vec3 mat_principal(const Mat3 *m, Quat *axes);

/// The shortest turn from one unit vector to another.
Quat quat_between(Vec3 from, Vec3 to);
