// What will happen in a world, found by running a borrowed copy of it.
#pragma once

#include "world/free_body.h"
#include "world/world.h"

typedef struct Throw {
    int body;
    bool sets_vel, sets_spin;
    bool frozen; ///< Every other body is held still.
    Vec3 vel, spin;
    double duration; ///< s
    int hits;        ///< It ends at this hit, if above 0.
} Throw;

/// Runs the throw on a borrowed copy of the world. The caller frees `path` and `hits`, whatever the status.
Status world_predict(World *world, const Throw *throw, Path *path, WorldEvents *hits);

/// Where a body will be in so many seconds.
Status world_foresee(World *world, int body, double seconds, State *state);

typedef struct Forecast {
    double until;      ///< s
    int body;          ///< With `ending`: it ends early at this body's first event of that kind, or any body's if NONE.
    int ending;        ///< A WorldEventKind, or NONE.
    bool flights_only; ///< Leaves out rolling and sliding.
} Forecast;

/// Where the dynamic bodies are about to go, as far as a short run on a copy can tell.
Bounds world_forecast(World *world, const Forecast *forecast);

/// As body_forces, but if a script has just changed anything, its links give those of the step that is about to begin.
Status world_forces(World *world, int body, NamedForces *forces);
