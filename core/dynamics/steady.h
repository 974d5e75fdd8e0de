// Where nothing changes from one step to the next, a step of any length is exact. So each such step is followed by one
// four times as long, for as long as that stays true.
#pragma once

#include "dynamics/island.h"

/// True if, in the step that it has taken, all its bodies were at rest and their forces balanced.
bool is_poised(const Island *island);

/// After a step, and once sleep has tracked it: how many multiples of dt the next one may skip.
int steps_to_skip(const Island *island);
