#include "flight/law.h"

#include "flight/collocation.h"
#include "flight/taylor.h"

#define FARTHEST 1e30 // m and m/s: squares and series of anything smaller stay finite

Medium default_medium(void)
{
    return (Medium){.gravity = {0, -9.81, 0}, .air = 1.225};
}

Projectile default_projectile(void)
{
    return (Projectile){.mass = 1, .radius = 0.1, .area = -1};
}

Law law_make(const Medium *medium, const Projectile *projectile, Vec3 spin)
{
    double area = projectile->area >= 0 ? projectile->area : PI * square(projectile->radius);
    double per_coefficient = medium->air * area / (2 * projectile->mass);
    return (Law){
        .accel = vadd(vadd(medium->gravity, projectile->accel), vdiv(projectile->force, projectile->mass)),
        .wind = medium->wind,
        .drag = per_coefficient * projectile->drag,
        .damping = projectile->damping,
        .magnus = vscale(spin, per_coefficient * projectile->lift * projectile->radius),
    };
}

bool law_is_vacuum(const Law *law)
{
    return law->drag == 0 && law->damping == 0 && vzero(law->magnus) && !law->extra;
}

double law_stiffness(const Law *law, Vec3 vel)
{
    return 2 * law->drag * vdistance(vel, law->wind) + law->damping + vlength(law->magnus);
}

bool law_accel(const Law *law, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    Vec3 u = vsub(vel, law->wind), extra = VEC_ZERO;
    if (law->extra && !law->extra(law->context, time, pos, vel, &extra)) return false;
    *accel = vmadd(vadd(vadd(law->accel, extra), vcross(law->magnus, u)), u, -(law->drag * vlength(u) + law->damping));
    return true;
}

Status law_piece(const Law *law, Pace *pace, double time, Vec3 pos, Vec3 vel, Piece *piece)
{
    if (!(vlength(pos) + vlength(vel) < FARTHEST)) return STATUS_DIVERGED;
    piece_quadratic(piece, time, pos, vel, law->accel);
    if (law_is_vacuum(law)) return STATUS_OK;
    if (!law->extra)
        taylor_piece(law, piece);
    else if (!collocation_piece(law, pace, piece))
        return STATUS_CALLBACK_FAILED;
    if (!vfinite(piece->c[piece->degree]) || !(piece->span > 0)) return STATUS_DIVERGED;
    // The span must land on a time that the clock can tell from the start.
    if (isinf(piece->span)) return STATUS_OK;
    double end = after(time, time + piece->span);
    if (end - time > 4 * piece->span) piece->degree = 2; // the series would not converge that far
    piece->span = end - time;
    return law_stiffness(law, vel) * piece->span < 100 ? STATUS_OK : STATUS_DIVERGED;
}
