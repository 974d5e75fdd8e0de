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

Flight flight_make(const FlightDef *def)
{
    Flight flight = {.forces = force_model_make(&def->medium, &def->projectile, def->spin), .from = def->from};
    if (def->engine != NO_ENGINE) {
        flight.stepping = engine_stepping((Engine)def->engine, def->dt, def->projectile.damping);
        flight.forces.damping = 0;
    }
    if (def->force) {
        flight.forces.extra = force_over_mass;
        flight.forces.context = (void *)def;
    }
    return flight;
}
