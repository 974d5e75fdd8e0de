// Rods that cross at a slight angle, as logs in a pile do, touch at one point. But the least tilt sends that point far
// along them, so they would rock on it faster than steps can follow, and work their way down through friction.
#pragma once

#include "collide/manifold.h"

#define LENGTHWISE 0.995 // the cosine within which two rods lie along each other

/// Replaces that point with two, at the ends of the stretch that is within `band` metres of touching.
void spread_crossing(Manifold *manifold, double band);

static inline bool crosses_lengthwise(const Manifold *manifold)
{
    return manifold->points[0].has_lines && manifold->count > 2 && manifold->points[0].distance == manifold->distance &&
           fabs(vdot(manifold->lines[0][0], manifold->lines[0][1])) > LENGTHWISE;
}
