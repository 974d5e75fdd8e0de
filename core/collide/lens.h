// Where the ends of two cylinders lie on each other, as coins do.
#pragma once

#include "math/vec3.h"

#define LENS_POINTS 7

/// A cylinder's end.
typedef struct Disc {
    Vec3 centre, normal;
    double radius; ///< m
} Disc;

/// Points on `upper`, round the lens that it shares with `lower`, whose normal is z. But for the last, which is the
/// deepest, they keep their places as the discs rock. Returns how many: none if the rims don't cross, or at a steep
/// tilt.
int lens_outline(Disc lower, Disc upper, Vec3 points[LENS_POINTS]);
