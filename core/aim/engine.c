#include "aim/engine.h"

#define BOX2D_FARTHEST 2   // m in a step: b2_maxTranslation
#define BOX2D3_FASTEST 400 // m/s: b2WorldDef's maximumLinearSpeed
#define BOX2D3_SUBSTEPS 4
#define JOLT_FASTEST 500 // m/s: Godot's max_linear_velocity

const char *const engine_names[] = {"unity", "godot", "box2d", "bullet", "chipmunk", "box2d3", NULL};

EngineDefaults engine_defaults(Engine engine)
{
    switch (engine) {
    case ENGINE_UNITY: return (EngineDefaults){0.02, 0, INFINITY, 9.81};
    case ENGINE_GODOT: return (EngineDefaults){1.0 / 60, 0.1, INFINITY, 9.8};
    case ENGINE_BULLET: return (EngineDefaults){1.0 / 60, 0, 1, 9.81};
    case ENGINE_CHIPMUNK: return (EngineDefaults){1.0 / 60, 1, 1, 9.81};
    default: return (EngineDefaults){1.0 / 60, 0, INFINITY, 9.81};
    }
}

static Stepping own_stepping(Engine engine, double dt, double damping)
{
    double linear = greater(0, 1 - damping * dt), pade = 1 / (1 + damping * dt), substep = dt / BOX2D3_SUBSTEPS;
    switch (engine) {
    case ENGINE_UNITY: return (Stepping){dt, linear, linear * dt, false, 1, INFINITY};
    case ENGINE_GODOT: return (Stepping){dt, linear, dt, false, 1, JOLT_FASTEST};
    case ENGINE_BOX2D: return (Stepping){dt, pade, pade * dt, false, 1, BOX2D_FARTHEST / dt};
    case ENGINE_BOX2D3:
        return (Stepping){dt, 1 / (1 + damping * substep), substep, false, BOX2D3_SUBSTEPS, BOX2D3_FASTEST};
    case ENGINE_BULLET: return (Stepping){dt, pow(1 - damping, dt), dt, false, 1, INFINITY};
    default: return (Stepping){dt, pow(damping, dt), dt, true, 1, INFINITY};
    }
}

Stepping engine_stepping(Engine engine, double dt, double damping, double fastest)
{
    Stepping rule = own_stepping(engine, dt, damping);
    if (fastest > 0) rule.fastest = fastest;
    return rule;
}
