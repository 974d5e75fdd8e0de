// Bodies that a busy step takes round a bend of facets, such as a train of marbles or sleds.
#pragma once

#include "dynamics/island.h"

/// In seconds. A step that crossed several facets of a bend would take them for one sharp corner, and lose far more
/// than they do. That shows in a train, though not in a heap.
double track_limit(const Island *island);

/// Sets the `ramp` of each tie between a round body and a facet that it is coming on to.
void tracks_find_ramps(Island *island);

/// The facet on which a body ends a step takes the whole step's load. Along that facet's own normal the load would
/// brake the body, by as much on fine facets as on coarse. So this tilts the row into a ramp to the same place.
///
/// The row is for that `share` of the step's forces. `room` is its gap, in metres, and the ramp's is returned.
double ramp_tilt(const Island *island, int64_t k, double share, double room, Jacobian *jacobian);

/// True if the tie's gaps count however small they are, since its body is still on the facet before.
static inline bool is_ramp(const Tie *tie)
{
    return tie->ramp.load > 0;
}
