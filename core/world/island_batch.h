// The islands that are due at one instant step together, so that threads can share them. They do so in the same
// order on one thread as on many.
#pragma once

#include "world/world.h"

/// Steps the island of body `first`, and of each step that is next in the queue at this instant.
Status island_batch_step(World *world, int first);
