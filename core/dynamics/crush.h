// Bounds what a kinematic body does to bodies that can't get out of its way. Rigid ones would take any force.
#pragma once

#include "dynamics/island.h"

/// The most impulse, in N·s, that a row gives where a kinematic body moves along it at `speed`.
double mover_limit(const Island *island, double speed);

/// After a step in which a kinematic body crushed the island, slows whatever it squirted out.
void limit_crushed_speeds(Island *island);
