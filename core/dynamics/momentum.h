// Holds a step to the conservation of momentum, which Moreau's rough solves and straight rows keep only nearly.
#pragma once

#include "dynamics/island.h"

/// kg·m²/s about the centre of mass, at the end of the step as it now stands. Zero if the island is not adrift.
Vec3 adrift_angular_momentum(const Island *island);

/// After sum_ties, corrects the end. `angular` is what the above gave before any contact acted.
void keep_momentum(Island *island, Vec3 angular);

/// For RATTLE's step, which otherwise keeps it. Jointed pieces that jam each other bear such forces that the slop in
/// their joints gives the whole a torque. An island that nothing else bears on is given back its angular momentum.
void undo_jam_torque(Island *island);
