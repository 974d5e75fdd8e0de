// What happens at the instant when two bodies meet.
#pragma once

#include "world/world.h"

/// Applies the impulse, tells the watchers, and leaves the pair in contact unless it bounced.
void impact_resolve(World *world, int a, int b, int part);
