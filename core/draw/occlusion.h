// The order in which to paint things, so that each comes after those that it hides.
#pragma once

#include "math/vec3.h"

/// For sorting things from far to near.
typedef struct Depth {
    double toward; ///< m
    int index;
} Depth;

void sort_by_depth(Depth *items, int count);

/// A triangle as the viewer has it: x and y across the picture, and z toward the viewer.
typedef struct SeenTriangle {
    Vec3 corners[3];
} SeenTriangle;

/// Mends `order`, which goes roughly from far to near. Triangles that cut through each other, or hide each other in a
/// ring, keep the order that they had.
void order_by_occlusion(const SeenTriangle *triangles, Depth *order, int count);
