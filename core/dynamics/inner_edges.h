// Keeps a body from catching on an edge that the next part covers. See collide/cover.h.
#pragma once

#include "dynamics/surroundings.h"

/// If the manifold of a pair of parts bears on an inner edge, makes it again from a face that is in the open. See
/// uncover for `seconds` and the result.
bool cross_inner_edge(const Model *model, const int bodies[2], PartId part, const Solid solids[2], double seconds,
                      Manifold *manifold);

/// A face that slaps down across a seam must land on both sides at once. So this takes out the points that are coming
/// down on a neighbour with no contact yet, whose impact will then take in them all.
void leave_landing_to_neighbours(const Model *model, const int bodies[2], PartId part, const Solid solids[2],
                                 Manifold *manifold);
