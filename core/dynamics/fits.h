// Exact fits: a drawer in its cabinet, a row of crates across a shaft, or a stack under a block on a slider.
//
// A straight line of contacts between two sides that can't give way could bear any force, and friction would then jam
// it. So once it slides, is driven or is undermined, each end that gravity does not load is snug: it has a little
// clearance, as a real fit would.
#pragma once

#include "dynamics/island.h"

/// True for one side of a fit between two walls with no friction, as of a piston. It needs no clearance, and has no
/// room to bounce in, so it takes its share of a blow at once.
bool is_smooth_fit(const Model *model, const Link *link);

/// Marks the island's contacts, whose points must be those at the start of the step.
void fits_find(Island *island);
