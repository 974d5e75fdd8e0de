// The nearest points of two convex cores, by the method of Gilbert, Johnson and Keerthi.
#pragma once

#include "collide/distance.h"

/// A point of each core, each in its own solid's axes. They are in the cores however the search ends.
typedef struct Witnesses {
    Vec3 on_a, on_b;
} Witnesses;

/// The nearest points of the cores, or two that are very close together. Neither part is a plane or a ring.
Witnesses gjk_witnesses(const Part *a, const Part *b, const Placement *b_in_a);

/// A distance, in metres, that the cores are apart at least. It stops at `far`, and may give 0 for any below `near`.
double gjk_least_distance(const Part *a, const Part *b, const Placement *b_in_a, double near, double far);
