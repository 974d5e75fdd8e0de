// Published values for things that get thrown. docs/presets.md gives the source of each.
#pragma once

#include <stdbool.h>

/// With S the spin ratio, and c = 1 / (1 + exp((airspeed - crisis_speed) / crisis_width)):
/// Cd = base + crisis·c + per_ratio·S·(1 - c) + per_spin·max(spin - least_spin, 0).
typedef struct DragCurve {
    double base; ///< 0 where there is no curve
    double per_ratio;
    double per_spin, least_spin;               ///< s/rad, rad/s
    double crisis, crisis_speed, crisis_width; ///< The last two in m/s. With no crisis, c is 0.
} DragCurve;

/// Cl = S / (offset + slope·S).
typedef struct LiftCurve {
    double offset; ///< 0 where there is no curve
    double slope;
} LiftCurve;

typedef struct Preset {
    const char *name;
    double mass;   ///< kg
    double radius; ///< m
    double drag;   ///< coefficient
    double lift;   ///< Magnus coefficient; 0 where none is published
    bool hollow;
    DragCurve drag_curve; ///< These two are flown in place of `drag` and `lift`.
    LiftCurve lift_curve;
} Preset;

/// Ends with a NULL name.
extern const Preset presets[];
