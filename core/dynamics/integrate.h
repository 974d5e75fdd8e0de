// What an island's bodies do under known forces, with no constraints: the kicks and the drift of a leapfrog step.
#pragma once

#include "dynamics/island.h"

/// What a body's own forces give it in that state. False if a force function failed.
bool own_accel(const Model *model, int body, double time, const State *state, Vec3 *accel);

/// Half a step of each body's own forces: from the start to AT_HALF, or at AT_END.
Status kick_bodies(Island *island, Moment moment);

/// Both kicks at once, so the second is taken where the bodies would be if nothing stopped them.
Status kick_through(Island *island);

/// That many half steps of torques and springs, given to the bodies that the solver holds.
void kick_solver(Island *island, Moment moment, double halves);

/// Moves the bodies from their starts to their ends, at their half-step velocities.
void drift_bodies(Island *island);
void drift_body(const Island *island, int64_t k);
