// A flight as a script describes it, before the forces are worked out.
#pragma once

#include "flight/fly.h"

#define NO_ENGINE (-1)

/// A force in newtons that is known only by asking. Returns false to abandon the flight.
typedef bool (*ForceFunction)(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *newtons);

typedef struct FlightDef {
    Vec3 from; ///< m
    Vec3 spin; ///< rad/s
    Spinning spinning;
    Medium medium;
    Projectile projectile;
    int engine;          ///< An Engine to step as, or NO_ENGINE for true flight.
    double dt;           ///< s: the engine's step
    double max_speed;    ///< m/s: the engine's limit, or 0 for its own
    ForceFunction force; ///< May be NULL.
    CoefficientFunction coefficient;
    void *context;
} FlightDef;

FlightDef default_flight_def(void);

/// With any function the flight points at `def`, which must outlive it.
Flight flight_make(const FlightDef *def);
