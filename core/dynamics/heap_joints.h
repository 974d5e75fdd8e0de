// The joints of a heap, in Moreau's step. They are its solver's skeleton, and so are exact after every iteration.
//
// Their rows and springs are those of the middle of the step, where the bodies would be if they coasted. So a swing
// keeps its energy, as it does by the midpoint rule; on the rows of the start it would lose some in every step.
#pragma once

#include "dynamics/island.h"

/// Sets the `half` poses, which their rows and springs go by, to those after coasting so long.
void heap_joints_place(const Island *island, double seconds);

/// Gives the solver the rows for the velocities at the end. False if memory runs out.
bool heap_joints_add(Island *island);

/// Once that is solved: the share of the impulses that is due to a script's jerking a kinematic body that they hang
/// from. It came at the start, so the move has all of it, though it may be as steady as gravity from step to step.
double heap_joints_jerked_share(const Island *island);

/// Keeps their forces, and turns the rows into those of the move.
void heap_joints_turn_to_move(const Island *island);

/// Once the bodies have moved: mends the move until the joints are closed, whatever that does to the contacts.
/// False if one is still open, as when a chain has snapped taut.
bool heap_joints_close(Island *island);
