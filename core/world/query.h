// Questions put to a world: what a ray meets, what a blast reaches, what a throw would do.
#pragma once

#include "world/world.h"

typedef struct RayHit {
    int body; ///< NONE if it met nothing.
    Vec3 point, normal;
    double distance; ///< m
    int face;
} RayHit;

/// `way` has unit length. Sensors, attached bodies and any body that the ray starts inside are passed through.
RayHit world_raycast(const World *world, Vec3 from, Vec3 way, double reach);

/// The distance from a body's centre out to its surface along `axis`, a unit vector in its own axes; 0 if there is
/// none.
double body_extent(const World *world, int body, Vec3 axis);

/// The impulse that a blast gives a body: away from `pos`, fading to nothing at `radius`. Zero if it is sheltered.
Vec3 blast_impulse(const World *world, int body, Vec3 pos, double radius, double impulse);

typedef struct Throw {
    int body;
    bool sets_vel, sets_spin;
    Vec3 vel, spin;
    double duration; ///< s
    int hits;        ///< It ends at this hit, if above 0.
} Throw;

/// Runs the throw on a borrowed copy of the world. The caller frees `path` and `hits`, whatever the status.
Status world_predict(World *world, const Throw *throw, Path *path, WorldEvents *hits);

typedef struct Forecast {
    double until;      ///< s
    int body;          ///< With `ending`: it ends early at this body's first event of that kind, or any body's if NONE.
    int ending;        ///< A WorldEventKind, or NONE.
    bool flights_only; ///< Leaves out rolling and sliding.
} Forecast;

/// Where the dynamic bodies are about to go, as far as a short run on a copy can tell.
Bounds world_forecast(World *world, const Forecast *forecast);
