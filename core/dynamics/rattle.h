// One step of an island, by the RATTLE scheme:
//   1. half of each force's kick, and the impulses that put every body in a legal place at the step's end;
//   2. the move there;
//   3. the other half of the kick, and the impulses that make the velocities legal in the new place.
// It is exact for steady sliding and rolling, and a pendulum neither gains nor loses.
#pragma once

#include "dynamics/island.h"

/// Makes the bodies' starting velocities agree with their contacts and joints, as an impact with no bounce does.
void rattle_settle(Island *island);

/// Parts 1 and 2: fills in each body's `half`, `end` and `rate`.
Status rattle_move(Island *island);

/// Part 3. The contacts must have their points at the end of the step.
Status rattle_land(Island *island);
