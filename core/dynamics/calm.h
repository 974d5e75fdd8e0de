// An island that barely moves keeps its contact points and solver rows from step to step. It is awake: its forces
// act, its contacts are solved and its bodies move. But until a body has moved a small part of the slop, nothing is
// measured again. Syncing any of its bodies ends the calm.
#pragma once

#include "dynamics/island.h"

/// Makes rows for the island, which has been still `since` then, to serve `until` then. False if it is not at ease.
bool calm_begin(Island *island, double since, double until);

/// Fills in the bodies for one step. False if a body would move too far, or faster than `fastest`.
bool calm_step(Island *island, double end, double fastest);

static inline bool is_calm(const Island *island)
{
    return island->calm.anchors.count > 0;
}

/// How far, in metres, a calm body may stray from where it was measured.
static inline double calm_leash(const Body *body)
{
    return lesser(1e-4 * body->collider.shape.inner_radius, 2e-4);
}
