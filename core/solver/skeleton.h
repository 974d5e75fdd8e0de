// The joints alone, solved exactly while every contact keeps its impulses. A chain in a bulky heap gets no other direct
// method, and Gauss-Seidel would let it stretch.
#pragma once

#include "solver/subproblem.h"

/// Takes in those of the constraints that are joints, and their bodies as they are. False if memory runs out.
bool skeleton_take(Solver *whole, const Constraint *constraints, int count, double tolerance);

/// Sets the joints' impulses, and the y of the part's bodies, from their `free`.
void skeleton_hold(Solver *whole);

/// The same, and then sets the y of the whole's bodies too.
const Subproblem *skeleton_solve_again(Solver *whole);

/// For a solver whose own constraints include joints: changes their impulses and their bodies' y, which must be what
/// all the impulses give.
void skeleton_solve(Solver *whole, double tolerance);
