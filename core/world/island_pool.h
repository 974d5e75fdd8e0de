// Lends out islands, so that their arrays are allocated once.
#pragma once

#include "world/world.h"

/// An empty island, or NULL if memory runs out.
Island *island_take(World *world);

/// For a large island that has just been gathered: trades it for the pool's roomiest, so that they need not all grow to
/// its size.
Island *island_rehouse(World *world, Island *island);

/// Stops its bodies at this instant, and sets their starts. False if memory runs out.
bool island_hold(World *world, Island *island);

void island_give_back(World *world, Island *island);

void island_pool_free(World *world);
