#include "math/inertia.h"

Vec3 apply_inertia(const Inertia *inertia, Quat rot, Vec3 spin)
{
    if (is_isotropic(inertia)) return vscale(spin, inertia->moments.x);
    Quat principal = principal_axes(inertia, rot);
    return rotate(principal, vmul(inertia->moments, unrotate(principal, spin)));
}

Vec3 apply_inverse_inertia(const Inertia *inertia, Quat rot, Vec3 momentum)
{
    if (is_isotropic(inertia)) return vdiv(momentum, inertia->moments.x);
    Quat principal = principal_axes(inertia, rot);
    Vec3 own = unrotate(principal, momentum), i = inertia->moments;
    return rotate(principal, vec(own.x / i.x, own.y / i.y, own.z / i.z));
}

Inertia inertia_from_spread(const Mat3 *spread)
{
    double trace = spread->x.x + spread->y.y + spread->z.z;
    Mat3 tensor = {vsub(vec(trace, 0, 0), spread->x), vsub(vec(0, trace, 0), spread->y),
                   vsub(vec(0, 0, trace), spread->z)};
    Inertia inertia;
    inertia.moments = mat_principal(&tensor, &inertia.axes);
    return inertia;
}
