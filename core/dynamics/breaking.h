// Joints that give way. Of those that are loaded beyond their strength the worst goes first, since that may spare the
// rest. Once several have gone without doing so, the island is shattering: each crack then runs on at once, at the
// joint that is worse than those beside it. A sudden impulse counts as a force that lasts for dt.
#pragma once

#include "dynamics/island.h"

/// After a solve for an impact. True if a joint broke; its rows can then give nothing, and the solve must be repeated.
bool break_in_impact(Island *island);

/// After both halves of a step. True if a joint broke, so that the step is void.
bool break_in_step(Island *island);
