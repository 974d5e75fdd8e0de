#include "aim/flight_def.h"

#include "aim/engine.h"

FlightDef default_flight_def(void)
{
    return (FlightDef){.medium = default_medium(), .projectile = default_projectile(), .engine = NO_ENGINE};
}

static bool force_over_mass(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    const FlightDef *def = context;
    bool ok = def->force(def->context, time, pos, vel, accel);
    *accel = vdiv(*accel, def->projectile.mass);
    return ok;
}

static bool ask_coefficient(void *context, Coefficient which, double airspeed, double ratio, double *value)
{
    const FlightDef *def = context;
    return def->coefficient(def->context, which, airspeed, ratio, value);
}

Flight flight_make(const FlightDef *def)
{
    Projectile projectile = def->projectile;
    if (projectile.buoyancy)
        projectile.force = vadd(
            projectile.force, buoyant_force(&def->medium, 4 * PI / 3 * projectile.radius * square(projectile.radius)));
    Flight flight = {force_model_make(&def->medium, &projectile, def->spin, def->spinning.damping), def->spin,
                     def->spinning, .from = def->from};
    spin_for_launch(&flight, vec(1, 0, 0), &flight.forces);
    flight.forces.extra = def->force ? force_over_mass : NULL;
    flight.forces.coefficient = ask_coefficient;
    flight.forces.context = (void *)def;
    if (def->engine != NO_ENGINE) {
        flight.stepping = engine_stepping((Engine)def->engine, def->dt, def->projectile.damping, def->max_speed);
        flight.forces.damping = 0;
    }
    return flight;
}
