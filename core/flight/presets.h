// Published values for things that get thrown. docs/presets.md gives the source of each.
#pragma once

#include <stdbool.h>

typedef struct Preset {
    const char *name;
    double mass;   ///< kg
    double radius; ///< m
    double drag;   ///< coefficient
    double lift;   ///< Magnus coefficient; 0 where none is published
    bool hollow;
} Preset;

/// Ends with a NULL name.
extern const Preset presets[];
