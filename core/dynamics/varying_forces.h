// A step samples its bodies' own forces at its two ends. That follows a force function, or an attractor's pull, only if
// the step is short beside the time in which the force changes. Nothing is known of a function but its values, so that
// time is found by asking it about nearby states.
//
// Steps whose length kept time with a swing or a wave would feed it, so the pace is remembered. A jump is not.
#pragma once

#include "dynamics/island.h"

#define SWING_ANGLE 0.05 // rad in a step, of a swing of a whole island, whose errors add up from cycle to cycle

/// Sets the island's `force_limit`.
void measure_varying_forces(Island *island);
