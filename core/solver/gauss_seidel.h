// The solver's iterations over many contacts. Contacts that share no body are worked on side by side, in vector lanes.
#pragma once

#include "math/width.h"
#include "solver/solver.h"

/// Improves the impulses and velocities by at most that many iterations. Returns the last one's change, in m/s.
double gauss_seidel_in_lanes(Solver *solver, int times, double tolerance, Width width);

/// A point is a stage of one row with fixed limits, then one of two rows and perhaps one of three, which that limits.
/// These are the places of its numbers, in vectors.
enum { ROW_BIAS = 12, ROW_SIZE };
enum { STAGE_MASS, STAGE_GIVE, STAGE_LOW, STAGE_HIGH, STAGE_SIZE }; ///< For friction, HIGH is the coefficient.

/// A pack is a contact in each lane.
typedef struct Packed {
    int packs, stages;
    int *headers;   ///< For each pack: its number of points, then each lane's two slots.
    double *points; ///< For each stage: its own numbers, then its rows'.
    /// The impulses of all the points and then the velocities of all the slots; their last values; and their trend.
    double *unknowns, *before, *way;
    int impulses, count; ///< Of the unknowns.
} Packed;

// The same code, from gauss_seidel_lanes.h, at each width.
double gauss_seidel_portable(const Packed *packed, int times, double tolerance);
double gauss_seidel_avx2(const Packed *packed, int times, double tolerance);
