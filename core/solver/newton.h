// Direct methods, for what Gauss-Seidel is slow at: chains, towers, and heavy on light.
#pragma once

#include "solver/solver.h"

/// Improves the impulses and velocities, within the work allowed. Changes nothing if it gets nowhere.
void newton_solve(Solver *solver, Effort effort, Outcome *outcome);

/// False if the constraints tie the bodies too densely for any of them. It reads none of the rows.
bool newton_is_within_reach(Solver *solver);

void newton_free(Solver *solver);
