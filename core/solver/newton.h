// Direct methods, for what Gauss-Seidel is slow at: chains, towers, and heavy on light.
#pragma once

#include "solver/solver.h"

/// Improves the impulses and velocities, within the work allowed. Changes nothing if it gets nowhere.
void newton_solve(Solver *solver, Effort effort, Outcome *outcome);

void newton_free(Solver *solver);
