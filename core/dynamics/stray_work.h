// A true joint does no work. In RATTLE's step it does a little, which is negative as a chain is snatched taut and
// positive as it springs back. Where that is large, as when a weight drops on light links, it no longer cancels.
#pragma once

#include "dynamics/island.h"

/// Adds to the island's `stray`, once the half step that ends at `moment` is solved and before its forces are taken.
void stray_work_add(Island *island, Moment moment);

/// For a step that stands. Where nothing else loses energy, it sets the joints' pace so as to keep that work slight.
/// And what they have lost becomes a `credit` that later steps may regain, since trimming each gain would drain a
/// swing.
void stray_work_close(Island *island);
