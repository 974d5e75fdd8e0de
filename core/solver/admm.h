// ADMM, the alternating direction method of multipliers, for contacts that change too often to be guessed. Each
// iteration solves for all the velocities at once, with every row as a spring, and then puts each impulse back within
// its limits. One factoring serves them all. It is never exact, but it carries a force along a chain or down a column
// in one iteration, and holds joints far more stiffly than contacts.
#pragma once

#include "solver/cholesky.h"

typedef struct Admm {
    ARRAY(double) stiffnesses; ///< kg, for each cone
    ARRAY(double) slacks;      ///< m/s, for each axis: the speed that its limits allow it
    ARRAY(Six) y;
} Admm;

/// Improves the axes' impulses, from the speeds that they give and a guess at which cones are held. The matrix must be
/// analysed. Returns about how far off they are in m/s, or infinity if memory runs out.
double admm_solve(Admm *admm, Solver *solver, Cholesky *matrix, Effort effort, Outcome *outcome);

void admm_free(Admm *admm);
