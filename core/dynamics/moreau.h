// One whole step of a busy island of contacts, after Moreau's time-stepping scheme. It has the same parts as a step of
// RATTLE and is as exact for steady sliding and rolling, but it keeps the rows of the start throughout, and its second
// solve is for the impulses of the whole step. So impacts need no step of their own, and overlaps no solve.
#pragma once

#include "dynamics/island.h"

/// Fills in each body's `half`, `end` and `rate`, and leaves the contacts with their points at the end.
Status moreau_step(Island *island);
