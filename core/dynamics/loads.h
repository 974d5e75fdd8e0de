// Heavy bodies on light ones. Gauss-Seidel needs about as many iterations as the ratio of their masses. Direct methods
// don't mind that, but are slow on a bulky heap, where ballast.h does better.
#pragma once

#include "dynamics/budget.h"

// Ratios of masses.
#define HAMMER 4     // above this, a blow is slow to pass from one to the other
#define UNEVEN 30    // above this, the few iterations of a busy step may not do
#define LOPSIDED 100 // nor those of a quiet one

#define BULKY 100 // links

static inline bool is_lopsided(const Island *island)
{
    return island->heaviest > LOPSIDED * island->lightest;
}

static inline bool is_uneven(const Island *island)
{
    return island->heaviest > UNEVEN * island->lightest;
}

/// True if one body is that much heavier than the mean of the rest.
static inline bool has_hammer(const Island *island)
{
    return island->heaviest * (island->bodies.count - 1) > HAMMER * (island->burden - island->heaviest);
}

/// True if direct methods cost little.
static inline bool is_cheap_to_factor(const Island *island)
{
    return island->ties.count <= BULKY || is_slender(island);
}

/// Ballast on such a body would lag, and feed its bobbing.
bool is_sprung(const Model *model, int body);

/// True if a script has just set a heavy body moving among a few light ones, as a game does to its hero in every frame.
/// What each such blow left unsolved would open the gaps that the next one drives a wedge into.
bool is_rammed(const Island *island);

/// Sets `loaded`, once it is known whether the island is busy.
void loads_weigh(Island *island);
