// The stepping rules of game engines.
#pragma once

#include "flight/fly.h"

typedef enum Engine {
    ENGINE_UNITY,
    ENGINE_GODOT,
    ENGINE_BOX2D,
    ENGINE_BULLET,
    ENGINE_CHIPMUNK,
    ENGINE_BOX2D3,
    ENGINE_COUNT
} Engine;

/// Ends with NULL.
extern const char *const engine_names[ENGINE_COUNT + 1];

/// The numbers that a fresh project in that engine has.
typedef struct EngineDefaults {
    double dt;           ///< s
    double damping;      ///< In the engine's own sense.
    double most_damping; ///< The largest that makes sense there.
    double gravity;      ///< m/s², downward
} EngineDefaults;

EngineDefaults engine_defaults(Engine engine);

/// With a `fastest` of 0, the engine's own limit on speed holds.
Stepping engine_stepping(Engine engine, double dt, double damping, double fastest);
