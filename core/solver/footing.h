// One body that every point of contact holds still, as a brick in a wall or a box that lands flat. Its motion is then
// known, and so is the total of the impulses. Only their sharing is left, which Gauss-Seidel and Newton's method find
// slowly, since there are so many ways.
#pragma once

#include "solver/solver.h"

/// True if that is the answer, and then it is written as solver_solve would. Else the rows are left as they were.
bool footing_solve(Solver *solver, double tolerance, Outcome *outcome);
