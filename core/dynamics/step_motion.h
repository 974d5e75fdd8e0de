// Between the ends of a step, where a body is and how fast it goes.
#pragma once

#include "dynamics/island.h"

/// Makes the step the bodies' motion.
/// True if any jerk in its joints then comes at the start.
bool step_set_motions(Island *island);

/// Makes body `k`'s way from its `start` to its `end` its motion.
void step_set_motion(const Island *island, int k);
