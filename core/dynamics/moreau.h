// One whole step of a busy island, by Moreau's time-stepping scheme, on the rows of its start:
//   1. the step's kick, and the impulses that make the velocities at its end legal, impacts and all;
//   2. from those, the velocities that put every body in a legal place, and out of overlaps;
//   3. the move there.
// It too is exact for steady sliding and rolling.
#pragma once

#include "dynamics/island.h"

/// Fills in each body's `half`, `end` and `rate`, and leaves the contacts with their points at the end.
/// STATUS_NO_ANSWER if its solve has stalled, or a joint broke or was left open; then the contacts are as they were.
Status moreau_step(Island *island);
