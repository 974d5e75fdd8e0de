// Where a point of contact will be in the middle of a step, if its bodies keep their velocities.
//
// Moreau's step moves a body by its mean velocity. Impulses that acted where the points were at the start would then
// feed any rocking or swinging, and slow whatever turns as a whole.
#pragma once

#include "dynamics/island.h"

/// What the points of one contact share.
typedef struct Midway {
    const Contact *contact;
    const State *states[2];
    Vec3 turns[2]; ///< rad, in half a step
    Vec3 shift;    ///< m: of the second body past the first, in that time
    bool rolls[2]; ///< Its point keeps to the normal, and not to its material: a ball's does, and a rim's.
    int rider;     ///< The end that the points go along with.
} Midway;

void midway_begin(Midway *midway, const Island *island, int64_t k);

/// Brings the Jacobian of point `i` there. Returns how much the velocity of the second body past the first then differs
/// from that at the start, each in its own axes. By the end of the step it differs as much the other way.
Vec3 midway_move(const Midway *midway, int i, Jacobian *jacobian);
