// What becomes of one island of a batch: its contacts end, it falls asleep, or it takes a step.
#pragma once

#include "world/world.h"

/// Loads it into `island`, and works on it. Unless it is `alone` this may run on any thread: it then changes nothing
/// but its own bodies and links, and waits if it would have to do more.
Report island_work(World *world, const Muster *muster, Island *island, bool alone);
