// A step spreads what happens in it over its whole length. So among contacts, steps are short where a joint's motion
// changes at once: as a motor starts, a rope comes taut or a limit is reached. Else a cart's load would slip too soon,
// and a plunger throw too slowly.
#pragma once

#include "dynamics/step_size.h"

/// Lowers the limits, by the state at the start of the step.
void strokes_limit(const Island *island, StepLimits *limits);
