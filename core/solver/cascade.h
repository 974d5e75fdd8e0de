// A guess at the impulses in a structure that stands, whatever its size. Gauss-Seidel needs about as many iterations as
// the square of a wall's height to bring its weight down to the ground. This does it in one pass.
//
// Going up, each body takes the velocity that its supports would leave it if they were immovable, as in Guendelman,
// Bridson and Fedkiw's shock propagation. Going down, each is held to that by its supports, and hands its whole load
// on to them. So momentum is kept, and where every body can be held from below the answer is exact. Elsewhere only as
// much of the change is taken as brings the impulses nearer to the answer.
#pragma once

#include "solver/solver.h"

/// Improves the rows' impulses, or finds them `afresh`, and adds its work to the outcome's `direct`. False, with
/// nothing done, if the bodies are no structure, or if memory runs out.
bool cascade_solve(Solver *solver, double tolerance, bool afresh, Outcome *outcome);

/// Puts back the impulses that the rows had before that. The velocities are left as they are.
void cascade_undo(const Solver *solver);

void cascade_free(Solver *solver);
