// Lends out islands, so that their arrays are allocated once.
#pragma once

#include "world/world.h"

/// Sets an island to work in this world.
Island *island_enter(World *world, Island *island);

/// An empty island, or NULL if memory runs out.
Island *island_take(World *world);

void island_give_back(World *world, Island *island);

void island_pool_free(World *world);
