// One step of an island.
#pragma once

#include "dynamics/island.h"

/// Works out the island's step, setting its `end` and `status`. It changes only the island's own bodies and links.
void step_work(Island *island);

/// Makes the step the bodies' motion.
void step_set_motions(Island *island);

/// Makes body `k`'s way from its `start` to its `end` its motion.
void step_set_motion(const Island *island, int k);
