// How a rigid body resists turning.
#pragma once

#include "math/rotation.h"

/// The inertia about the centre of mass, for each kg.
typedef struct Inertia {
    Vec3 moments; ///< m², about the principal axes
    Quat axes;    ///< From the principal axes to the body's.
} Inertia;

/// True if the three principal moments are equal.
static inline bool is_isotropic(const Inertia *inertia)
{
    return vmost(inertia->moments) - vleast(inertia->moments) <= 1e-14 * inertia->moments.x;
}

/// From the principal axes to the world's, for a body that is turned by `rot`.
static inline Quat principal_axes(const Inertia *inertia, Quat rot)
{
    return inertia->axes.w == 1 && vzero(inertia->axes.v) ? rot : quat_mul(rot, inertia->axes);
}

/// The inertia, or its inverse, applied to a vector in the world's axes.
Vec3 apply_inertia(const Inertia *inertia, Quat rot, Vec3 spin);
Vec3 apply_inverse_inertia(const Inertia *inertia, Quat rot, Vec3 momentum);

/// J/kg, for a body that is turned by `rot`.
static inline double spin_energy(const Inertia *inertia, Quat rot, Vec3 spin)
{
    if (is_isotropic(inertia)) return inertia->moments.x * vdot(spin, spin) / 2;
    Vec3 own = unrotate(principal_axes(inertia, rot), spin);
    return vdot(vmul(own, own), inertia->moments) / 2;
}

/// The coefficients k of Euler's equations in the principal axes: dωx/dt = k.x·ωy·ωz, and so on round.
static inline Vec3 euler_coefficients(const Inertia *inertia)
{
    Vec3 i = inertia->moments;
    return vec((i.y - i.z) / i.x, (i.z - i.x) / i.y, (i.x - i.y) / i.z);
}

/// sum += weight · a·aᵀ
static inline void mat_add_outer(Mat3 *sum, Vec3 a, double weight)
{
    *sum = (Mat3){vmadd(sum->x, a, weight * a.x), vmadd(sum->y, a, weight * a.y), vmadd(sum->z, a, weight * a.z)};
}

/// `spread` is the mean of x·xᵀ over the mass, about its centre.
Inertia inertia_from_spread(const Mat3 *spread);

/// The moments of a body that nothing turns. They are finite, so that its energy is a number.
#define UNTURNING 1e30

static inline bool is_unturning(const Inertia *inertia)
{
    return inertia->moments.x == UNTURNING;
}
