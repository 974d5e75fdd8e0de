#include "math/rotation.h"

void sin_cos_degrees(double degrees, double *sine, double *cosine)
{
    int quarter;
    double rest = to_radians(remquo(degrees, 90, &quarter));
    double s = sin(rest), c = cos(rest);
    const double sines[] = {s, c, 0.0 - s, -c};
    *sine = sines[quarter & 3];
    *cosine = sines[((quarter & 3) + 1) & 3];
}

Vec3 direction(double angle, double yaw)
{
    double rise, level, left, ahead;
    sin_cos_degrees(angle, &rise, &level);
    sin_cos_degrees(yaw, &left, &ahead);
    return vec(level * ahead + 0.0, rise, 0.0 - level * left);
}

Quat quat_about(Vec3 axis, double degrees)
{
    double sine, cosine;
    sin_cos_degrees(degrees / 2, &sine, &cosine);
    return (Quat){vscale(axis, sine), cosine};
}

Quat quat_aim(double angle, double yaw, double roll)
{
    return quat_mul(quat_mul(quat_about(VEC_UP, yaw), quat_about(vec(0, 0, 1), angle)), quat_about(vec(1, 0, 0), roll));
}

Vec3 quat_to_turn(Quat q)
{
    double sine = vlength(q.v);
    if (sine == 0) return VEC_ZERO;
    return vscale(q.v, copysign(2 * atan2(sine, fabs(q.w)) / sine, q.w));
}

bool mat_solve(const Mat3 *m, Vec3 b, Vec3 *x)
{
    Mat3 cofactors = {vcross(m->y, m->z), vcross(m->z, m->x), vcross(m->x, m->y)};
    *x = vdiv(mat_unapply(&cofactors, b), vdot(m->x, cofactors.x));
    return vfinite(*x);
}

// Jacobi's method: each turn about one axis clears the entry that couples the other two.
Vec3 mat_principal(const Mat3 *m, Quat *axes)
{
    const Vec3 unit[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    *axes = QUAT_IDENTITY;
    for (int turn = 0; turn < 30; turn++) {
        Vec3 p = rotate(*axes, unit[(turn + 1) % 3]), q = rotate(*axes, unit[(turn + 2) % 3]);
        double pp = vdot(p, mat_apply(m, p)), qq = vdot(q, mat_apply(m, q)), pq = vdot(p, mat_apply(m, q));
        if (fabs(pq) <= 1e-15 * (fabs(pp) + fabs(qq))) continue;
        *axes = quat_unit(quat_mul(*axes, quat_from_turn(vscale(unit[turn % 3], atan2(2 * pq, pp - qq) / 2))));
    }
    Mat3 r = quat_matrix(*axes);
    return vec(vdot(r.x, mat_apply(m, r.x)), vdot(r.y, mat_apply(m, r.y)), vdot(r.z, mat_apply(m, r.z)));
}

Quat quat_between(Vec3 from, Vec3 to)
{
    Vec3 halfway = vadd(from, to);
    if (vlength(halfway) < 1e-8) // about z where that will do, so that a flat scene stays flat
        return (Quat){from.z == 0 ? vec(0, 0, 1) : vperpendicular(from), 0};
    halfway = vunit(halfway);
    return quat_unit((Quat){vcross(from, halfway), vdot(from, halfway)});
}
