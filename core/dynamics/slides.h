// Dry friction changes at once where a slide stops or turns back, and a step would spread that over its whole length.
// So a quiet step ends there. Rolling resistance is the same, and so is a brake or a motor that gives all that it can.
#pragma once

#include "dynamics/island.h"

/// After a step in which nothing landed: notes how much longer each link will slip, if that is slowing steadily.
void slides_foresee(const Island *island);

/// The first time before `end` at which a slide is due to stop; or else `end`.
double step_end_at_stop(const Island *island, double end);
