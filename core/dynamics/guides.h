// Points of contact that joints leave nothing to do, such as those of a door with the floor that it sweeps.
//
// The joint and the floor could press on each other with any force, and friction would then jam the door. So such a
// point is guided: it bears nothing, as it would with the least clearance.
#pragma once

#include "dynamics/island.h"

/// Marks the island's points, which must be those at the start of the step.
void guides_find(Island *island);

/// True if the two bodies can't close along the point's normal: they are one, or immovable, or joints keep them so.
bool guides_lock(const Model *model, const int bodies[2], const ManifoldPoint *gap);
