// A leaning wheel or coin touches a face at the lowest point of its rim. That point is fixed neither in the body, as a
// corner is, nor straight below any that is, as a ball's is.
#pragma once

#include "dynamics/island.h"

/// In the world's axes, as a step begins.
typedef struct Rim {
    const StepState *wheel, *face;
    Vec3 down; ///< Toward the face.
    Vec3 axis;
    Vec3 hub;   ///< m: from the body's centre to that of the rim
    Vec3 spoke; ///< m: from there to the point
    Vec3 rate;  ///< m/s: how fast the sum of those two changes
} Rim;

/// False unless point `i` of tie `k` is such a point, and runs only a little way round in the step.
bool rim_find(const Island *island, int64_t k, int i, Rim *rim);

/// In metres: how much wider the gap is at the step's end.
double rim_rise(const Rim *rim);
