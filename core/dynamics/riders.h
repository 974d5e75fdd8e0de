// A rider is a body that goes over a surface of loose blocks: it glides, or is far heavier than they are. A busy step's
// few iterations would let it sink into one block, and catch on the next.
#pragma once

#include "dynamics/island.h"

/// The most times that a rider outweighs a block under it; or 0 if there is none, or the island is taking a blow.
double rider_weight(const Island *island, Vec3 up);
