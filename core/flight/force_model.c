#include "flight/force_model.h"

#include "flight/collocation.h"
#include "flight/curved.h"
#include "flight/presets.h"
#include "flight/taylor.h"

#define FARTHEST 1e30  // m and m/s: squares and series of anything smaller stay finite
#define STILL 1e-12    // m/s: at a lower airspeed a coefficient is not asked for
#define USUAL_LIFT 0.3 // a coefficient, for guessing at a function's

Medium default_medium(void)
{
    return (Medium){.gravity = {0, -9.81, 0}, .air = 1.225};
}

Projectile default_projectile(void)
{
    return (Projectile){.mass = 1, .radius = 0.1, .area = -1};
}

static bool follows_preset(unsigned char curve)
{
    return curve != CURVE_NONE && curve != CURVE_FUNCTION;
}

static void follow_drag_curve(ForceModel *forces, const DragCurve *curve, double rate)
{
    Curves *curves = &forces->curves;
    double scale = forces->aerofoil.per_coefficient;
    forces->drag = scale * curve->base;
    curves->spin_drag = scale * curve->per_ratio * forces->aerofoil.radius * rate;
    if (curve->per_spin > 0 && rate > curve->least_spin) {
        curves->rise = scale * curve->per_spin * rate;
        curves->rise_level = curve->least_spin / rate;
    }
    curves->crisis = scale * curve->crisis;
    curves->crisis_speed = curve->crisis_speed;
    curves->crisis_width = curve->crisis_width;
}

void force_model_spin(ForceModel *forces, Vec3 spin)
{
    const Aerofoil *foil = &forces->aerofoil;
    unsigned char drag = foil->curves[COEFFICIENT_DRAG], lift = foil->curves[COEFFICIENT_LIFT];
    forces->spin = spin;
    forces->drag = drag == CURVE_NONE ? foil->per_coefficient * foil->drag : 0;
    forces->damping = foil->damping;
    forces->magnus = lift == CURVE_NONE ? vscale(spin, foil->per_coefficient * foil->lift * foil->radius) : VEC_ZERO;
    if (drag == CURVE_NONE && lift == CURVE_NONE && foil->spin_damping == 0) return;

    Curves *curves = &forces->curves;
    double rate = vlength(spin);
    *curves = (Curves){0};
    if (follows_preset(drag)) follow_drag_curve(forces, &presets[drag - 1].drag_curve, rate);
    if (follows_preset(lift) && foil->per_coefficient > 0) {
        const LiftCurve *curve = &presets[lift - 1].lift_curve;
        forces->magnus = vscale(spin, foil->per_coefficient * foil->radius / curve->offset);
        curves->saturation = curve->slope / curve->offset * foil->radius * rate;
    }
    bool feels_spin = !vzero(forces->magnus) || curves->spin_drag > 0 || curves->rise > 0;
    curves->decay = feels_spin ? foil->spin_damping : 0;
    if (curves->decay == 0 && curves->crisis == 0) { // what stays constant joins the plain terms
        forces->drag += curves->rise * (1 - curves->rise_level);
        forces->damping += curves->spin_drag;
        curves->rise = curves->spin_drag = 0;
    }
    forces->curved = curves->decay > 0 || curves->crisis > 0 || curves->saturation > 0;
}

ForceModel force_model_make(const Medium *medium, const Projectile *projectile, Vec3 spin, double spin_damping)
{
    double area = projectile->area >= 0 ? projectile->area : PI * square(projectile->radius);
    ForceModel forces = {
        .accel = vadd(vadd(medium->gravity, projectile->accel), vdiv(projectile->force, projectile->mass)),
        .wind = medium->wind,
        .aerofoil = {medium->air * area / (2 * projectile->mass), projectile->radius, projectile->drag,
                     projectile->lift, projectile->damping, spin_damping},
    };
    for (int i = 0; i < COEFFICIENTS && forces.aerofoil.per_coefficient > 0; i++)
        forces.aerofoil.curves[i] = projectile->curves[i];
    force_model_spin(&forces, spin);
    return forces;
}

Vec3 launch_spin(const Spinning *spinning, Vec3 vel)
{
    Vec3 forward = vunit_or(vel, vec(1, 0, 0)), right = vunit_or(vcross(forward, VEC_UP), vec(0, 0, 1));
    return vmadd(vscale(right, spinning->backspin), vcross(right, forward), spinning->sidespin);
}

bool force_model_is_vacuum(const ForceModel *forces)
{
    return forces->drag == 0 && forces->damping == 0 && vzero(forces->magnus) && !force_model_is_sampled(forces);
}

double force_model_turning(const ForceModel *forces, double airspeed)
{
    if (forces->aerofoil.curves[COEFFICIENT_LIFT] == CURVE_FUNCTION && !vzero(forces->spin))
        return USUAL_LIFT * forces->aerofoil.per_coefficient * airspeed;
    double saturation = forces->curves.saturation;
    return vlength(forces->magnus) * (saturation > 0 ? airspeed / (airspeed + saturation) : 1);
}

double rise_lasts(const Curves *curves)
{
    return curves->rise > 0 && curves->decay > 0 ? -log(curves->rise_level) / curves->decay : INFINITY;
}

double force_model_stiffness(const ForceModel *forces, Vec3 vel)
{
    const Curves *curves = &forces->curves;
    double airspeed = vdistance(vel, forces->wind);
    return 2 * (forces->drag + curves->rise) * airspeed + 2 * curves->crisis * lesser(airspeed, curves->crisis_speed) +
           forces->damping + curves->spin_drag + force_model_turning(forces, airspeed);
}

/// Adds to the resistance and the Magnus term, both in 1/s, what the script's functions give.
static bool ask_coefficients(const ForceModel *forces, double time, double airspeed, double *resistance, Vec3 *magnus)
{
    const Aerofoil *foil = &forces->aerofoil;
    double rim = foil->radius * vlength(forces->spin) * exp(-foil->spin_damping * (time - forces->since)),
           values[2] = {0};
    for (int i = 0; i < COEFFICIENTS && airspeed > STILL; i++)
        if (foil->curves[i] == CURVE_FUNCTION && (i == COEFFICIENT_DRAG || !vzero(forces->spin)) &&
            !forces->coefficient(forces->context, i, airspeed, rim / airspeed, &values[i]))
            return false;
    *resistance += foil->per_coefficient * values[COEFFICIENT_DRAG] * airspeed;
    *magnus = vmadd(*magnus, vunit(forces->spin), foil->per_coefficient * values[COEFFICIENT_LIFT] * airspeed);
    return true;
}

static inline bool air_terms(const ForceModel *forces, double time, Vec3 u, double *resistance, Vec3 *magnus)
{
    double s = vlength(u);
    *resistance = forces->drag * s + forces->damping;
    *magnus = forces->magnus;
    if (forces->curved) {
        const Curves *curves = &forces->curves;
        double d = curves->decay > 0 ? exp(-curves->decay * (time - forces->since)) : 1;
        double c = curves->crisis > 0 ? 1 / (1 + exp((s - curves->crisis_speed) / curves->crisis_width)) : 0;
        *resistance += (curves->crisis * c + curves->rise * greater(d - curves->rise_level, 0)) * s +
                       curves->spin_drag * d * (1 - c);
        *magnus = vscale(*magnus, s > 0 ? d * s / (s + curves->saturation * d) : 0);
    }
    return !has_coefficient_function(forces->aerofoil.curves) || ask_coefficients(forces, time, s, resistance, magnus);
}

bool force_model_air(const ForceModel *forces, double time, Vec3 vel, Vec3 *drag, Vec3 *lift)
{
    Vec3 u = vsub(vel, forces->wind), magnus;
    double resistance;
    bool known = air_terms(forces, time, u, &resistance, &magnus);
    *drag = vscale(u, -resistance);
    *lift = vcross(magnus, u);
    return known;
}

bool force_model_accel(const ForceModel *forces, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    Vec3 u = vsub(vel, forces->wind), extra = VEC_ZERO, magnus;
    double resistance;
    if (forces->extra && !forces->extra(forces->context, time, pos, vel, &extra)) return false;
    if (!air_terms(forces, time, u, &resistance, &magnus)) return false;
    *accel = vmadd(vadd(vadd(forces->accel, extra), vcross(magnus, u)), u, -resistance);
    return true;
}

Status force_model_piece(const ForceModel *forces, StepControl *step_control, double time, Vec3 pos, Vec3 vel,
                         Piece *piece)
{
    if (!(vlength(pos) + vlength(vel) < FARTHEST)) return STATUS_DIVERGED;
    piece_quadratic(piece, time, pos, vel, forces->accel);
    if (force_model_is_vacuum(forces)) return STATUS_OK;
    bool has_series = !force_model_is_sampled(forces);
    if (has_series && !forces->curved)
        taylor_piece(forces, piece);
    else if (!(has_series && curved_piece(forces, piece)) && !collocation_piece(forces, step_control, piece))
        return STATUS_CALLBACK_FAILED;
    if (!vfinite(piece->c[piece->degree]) || !(piece->span > 0)) return STATUS_DIVERGED;
    // The span must land on a time that the clock can tell from the start.
    if (isinf(piece->span)) return STATUS_OK;
    double end = after(time, time + piece->span);
    if (end - time > 4 * piece->span) piece->degree = 2; // the series would not converge that far
    piece->span = end - time;
    return force_model_stiffness(forces, vel) * piece->span < 100 ? STATUS_OK : STATUS_DIVERGED;
}
