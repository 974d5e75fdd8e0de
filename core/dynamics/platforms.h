// A script that changes a platform's velocity does so at the start of a step, and friction soon brings its load up to
// that. A move by the load's mean velocity would leave it half a step behind.
#pragma once

#include "dynamics/island.h"

/// Once Moreau's first solve is done. True if the whole island was all but keeping pace with some outsider, and now is.
/// It is then to move by its last velocity, and this has bent that from the tangent to the chord of the outsider's
/// turn.
bool platform_carries(const Island *island);
