// Finds the light floors, lids and tubs that a heap presses on, and anything light that those stand on. Such a bearer
// is squeezed as by a heavy body, however light each piece of its load is. See ballast.h for what is done about it.
#pragma once

#include "dynamics/island.h"

#define SQUEEZE_GIVE 0.5 // m/s: the impulse that squeezes a body in a step, for each kg that it is to stand up to

/// Once the contacts have their rows. Sets each body's `borne`, which is 0 unless it is a bearer.
void bearers_weigh(const Island *island);

/// True if friction held it on something in the last step, or it hangs from joints alone. What its ballast still
/// changes is then only the solver's error.
bool bearer_has_grip(const Island *island, const StepState *step);
