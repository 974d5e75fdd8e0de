// Gauss-Seidel as in gauss_seidel.h, one patch at a time. It is for a few constraints, which would leave lanes empty.
#pragma once

#include "solver/solver.h"

#define SERIAL_CONSTRAINTS 4
#define SERIAL_BODIES 6

static inline bool suits_serial(const Solver *solver)
{
    return solver->constraints.count <= SERIAL_CONSTRAINTS && solver->bodies.count <= SERIAL_BODIES;
}

/// The same code, from serial_lanes.h, for each kind of processor.
void serial_portable(Solver *solver, int iterations, double tolerance, Outcome *outcome);
void serial_avx2(Solver *solver, int iterations, double tolerance, Outcome *outcome);

static inline void gauss_seidel_serial(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
#ifdef __x86_64__
    if (solver->width >= WIDTH_AVX2) {
        serial_avx2(solver, iterations, tolerance, outcome);
        return;
    }
#endif
    serial_portable(solver, iterations, tolerance, outcome);
}
