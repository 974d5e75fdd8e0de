// The solver's second method, for what Gauss-Seidel is slow at: tall stacks, chains, and heavy on light.
#pragma once

#include "solver/solver.h"

/// Improves the impulses and velocities. False, with both unchanged, if that is too dear or fails.
bool newton_solve(Solver *solver, double tolerance);
