// The order in which to paint things, so that each comes after those that it hides.
#pragma once

#include "math/bounds.h"

/// For sorting things from far to near.
typedef struct Depth {
    double toward; ///< m
    int index;
} Depth;

void sort_by_depth(Depth *items, int count);

/// Anything that can be compared in pairs.
typedef struct Things {
    const void *items;
    const Bounds *bounds; ///< Each one's x and y in the picture.
    /// 1 if the second hides the first, -1 if the first hides the second, and 0 if it is both or neither.
    int (*side_of)(const void *items, int first, int second);
    int count;
} Things;

/// Mends `order`, which goes roughly from far to near.
void order_things(const Things *things, Depth *order);

/// A triangle as the viewer has it: x and y across the picture, and z toward the viewer.
typedef struct SeenTriangle {
    Vec3 corners[3];
} SeenTriangle;

/// Mends `order`, which goes roughly from far to near. Triangles that cut through each other, or hide each other in a
/// ring, keep the order that they had.
void order_by_occlusion(const SeenTriangle *triangles, Depth *order, int count);
