#include "aim/engine.h"

const char *const engine_names[] = {"unity", "godot", "box2d", "bullet", "chipmunk", NULL};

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

Stepping engine_stepping(Engine engine, double dt, double damping)
{
    double linear = greater(0, 1 - damping * dt), pade = 1 / (1 + damping * dt);
    switch (engine) {
    case ENGINE_UNITY: return (Stepping){dt, linear, linear * dt, false};
    case ENGINE_GODOT: return (Stepping){dt, linear, dt, false};
    case ENGINE_BOX2D: return (Stepping){dt, pade, pade * dt, false};
    case ENGINE_BULLET: return (Stepping){dt, pow(1 - damping, dt), dt, false};
    default: return (Stepping){dt, pow(damping, dt), dt, true};
    }
}
