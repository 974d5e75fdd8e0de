// Gauss-Seidel as in gauss_seidel.h, one row at a time. It is for a few constraints, which would leave lanes empty.
#pragma once

#include "solver/solver.h"

#define SERIAL_CONSTRAINTS 4
#define SERIAL_BODIES 6

static inline bool suits_serial(const Solver *solver)
{
    return solver->constraints.count <= SERIAL_CONSTRAINTS && solver->bodies.count <= SERIAL_BODIES;
}

void gauss_seidel_serial(Solver *solver, int iterations, double tolerance, Outcome *outcome);
