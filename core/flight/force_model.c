#include "flight/force_model.h"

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

ForceModel force_model_make(const Medium *medium, const Projectile *projectile, Vec3 spin)
{
    double area = projectile->area >= 0 ? projectile->area : PI * square(projectile->radius);
    double per_coefficient = medium->air * area / (2 * projectile->mass);
    return (ForceModel){
        .accel = vadd(vadd(medium->gravity, projectile->accel), vdiv(projectile->force, projectile->mass)),
        .wind = medium->wind,
        .drag = per_coefficient * projectile->drag,
        .damping = projectile->damping,
        .magnus = vscale(spin, per_coefficient * projectile->lift * projectile->radius),
    };
}

bool force_model_is_vacuum(const ForceModel *forces)
{
    return forces->drag == 0 && forces->damping == 0 && vzero(forces->magnus) && !forces->extra;
}

double force_model_stiffness(const ForceModel *forces, Vec3 vel)
{
    return 2 * forces->drag * vdistance(vel, forces->wind) + forces->damping + vlength(forces->magnus);
}

/// In 1/s: drag and damping together slow the airspeed `u` by this times `u`.
static double resistance(const ForceModel *forces, Vec3 u)
{
    return forces->drag * vlength(u) + forces->damping;
}

static Vec3 lift_accel(const ForceModel *forces, Vec3 u)
{
    return vcross(forces->magnus, u);
}

ForceTerms force_terms(const Medium *medium, const Projectile *projectile, double gravity_scale, Vec3 spin, Vec3 vel)
{
    ForceModel forces = force_model_make(medium, projectile, spin);
    Vec3 u = vsub(vel, forces.wind);
    double mass = projectile->mass;
    return (ForceTerms){.weight = vscale(medium->gravity, gravity_scale * mass),
                        .drag = vscale(u, -resistance(&forces, u) * mass),
                        .lift = vscale(lift_accel(&forces, u), mass),
                        .applied = vmadd(projectile->force, projectile->accel, mass)};
}

bool force_model_accel(const ForceModel *forces, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    Vec3 u = vsub(vel, forces->wind), extra = VEC_ZERO;
    if (forces->extra && !forces->extra(forces->context, time, pos, vel, &extra)) return false;
    *accel = vmadd(vadd(vadd(forces->accel, extra), lift_accel(forces, u)), u, -resistance(forces, u));
    return true;
}

Status force_model_piece(const ForceModel *forces, StepControl *step_control, double time, Vec3 pos, Vec3 vel,
                         Piece *piece)
{
    if (!(vlength(pos) + vlength(vel) < FARTHEST)) return STATUS_DIVERGED;
    piece_quadratic(piece, time, pos, vel, forces->accel);
    if (force_model_is_vacuum(forces)) return STATUS_OK;
    if (!forces->extra)
        taylor_piece(forces, piece);
    else if (!collocation_piece(forces, step_control, piece))
        return STATUS_CALLBACK_FAILED;
    if (!vfinite(piece->c[piece->degree]) || !(piece->span > 0)) return STATUS_DIVERGED;
    // The span must land on a time that the clock can tell from the start.
    if (isinf(piece->span)) return STATUS_OK;
    double end = after(time, time + piece->span);
    if (end - time > 4 * piece->span) piece->degree = 2; // the series would not converge that far
    piece->span = end - time;
    return force_model_stiffness(forces, vel) * piece->span < 100 ? STATUS_OK : STATUS_DIVERGED;
}
