// The joints alone, solved exactly while every contact keeps its impulses. A chain in a bulky heap gets no other direct
// method, and Gauss-Seidel would let it stretch.
#pragma once

#include "solver/solver.h"

/// Changes the joints' impulses and their bodies' y, which must be what all the impulses give.
void skeleton_solve(Solver *solver, double tolerance);

void skeleton_free(Solver *solver);
