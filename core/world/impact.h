// What happens at the instant when two bodies meet.
#pragma once

#include "world/world.h"

/// Takes the touch `first`, and all others that the queue has for this instant, as one wave. Applies the impulses,
/// tells the watchers, and leaves in contact the pairs that did not bounce. What those impulses set closing is the next
/// wave.
void impact_resolve(World *world, const Job *first);
