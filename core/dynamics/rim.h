// A leaning wheel or coin touches a face at the lowest point of its rim. That point is fixed neither in the body, as a
// corner is, nor straight below any that is, as a ball's is.
#pragma once

#include "dynamics/island.h"

/// As a step begins.
typedef struct Rim {
    const StepState *cylinder, *face;
    Vec3 down; ///< Toward the face.
    Vec3 arm;  ///< m: from the centre to the point
} Rim;

/// False unless point `i` of tie `k` is such a point.
bool rim_find(const Island *island, int64_t k, int i, Rim *rim);

/// In m/s: how fast the arm changes.
Vec3 rim_arm_rate(const Rim *rim);

/// In metres: how much wider the gap is at the step's end.
double rim_rise(const Rim *rim);
