// Each solve starts from the last step's forces. Those of a very short step may be mostly the mending of some small
// error in a speed, and would throw the bodies apart if they went on acting through a long one.
#pragma once

#include "dynamics/island.h"

// Halvings of dt by which a step is shorter than the last, for it to be a sliver: its forces would be mostly error.
#define ROUGH_SLIVER 5 // in Moreau's step
#define FINE_SLIVER 12 // in RATTLE's

/// Once the step's end is set. If it is far longer than the last, this scales the links' forces down by as much as
/// leaves the bodies least energy. Those of a heap whose weight was changed as it slept are scaled to that. It also
/// lets go of forces that only pinch, and those of a heap whose floor has gone. For a sliver it only sets
/// `keeps_forces`.
void temper_warm_start(Island *island, int sliver);

/// A blow from below passes through a heap as its weight did. Friction would allow other ways, that scatter it. So this
/// starts the rows of an impact from the forces between the bodies, for as long as leaves them the least energy.
void guess_toss(Island *island);
