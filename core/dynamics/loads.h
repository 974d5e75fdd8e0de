// Heavy bodies on light ones. Gauss-Seidel needs about as many iterations as the ratio of their masses. Direct methods
// don't mind that, but are slow on a bulky heap, where ballast.h does better.
#pragma once

#include "dynamics/island.h"

#define LOPSIDED 100 // a ratio of masses

static inline bool is_lopsided(const Island *island)
{
    return island->heaviest > LOPSIDED * island->lightest;
}

/// True for an impact in which bodies come down squarely on others, or on the ground.
bool is_landing(const Island *island);

/// Sets `loaded`, once it is known whether the island is busy.
void loads_weigh(Island *island);
