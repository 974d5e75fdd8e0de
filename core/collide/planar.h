// Manifolds for bodies that move in the xy plane.
#pragma once

#include "collide/manifold.h"

/// Points that differ only in z do the same work. This makes one of each such set, at its middle.
void manifold_flatten(Manifold *manifold, double slop);

/// Hulls that meet ridge to ridge, as gems do, would slip aside in space, and any of the faces round a ridge may have
/// been taken to part them. In a plane their outlines bear on each other. If they meet so, this makes the manifold
/// again from those, and returns true.
bool manifold_from_ridges(const Solid *a, const Solid *b, double slop, Manifold *manifold);
