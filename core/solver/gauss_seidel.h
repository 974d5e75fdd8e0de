// The solver's first method: projected Gauss-Seidel, in vector lanes and on threads.
#pragma once

#include "solver/colouring.h"
#include "solver/patch.h"

#define WALL_ITERATIONS 3 // extra ones, against what is immovable, when the tolerance was not met

/// How much of the trend to add after that many iterations, from the energies of the last two; negative to start
/// afresh.
static inline double trend_share(double done, double energy, double last)
{
    return done == 1 ? -1 : energy < last ? energy / last : 0;
}

/// Improves the impulses and velocities by at most that many iterations.
void gauss_seidel(Solver *solver, int iterations, double tolerance, Outcome *outcome);

void gauss_seidel_free(Solver *solver);

/// The places of a packed row's numbers, in vectors, after its three axes. Its couplings follow these.
enum { ROW_MASS = 3 * AXIS_SIZE, ROW_GIVE, ROW_LOW, ROW_HIGH, ROW_SIZE };
/// And of those that a pack has once.
enum { PACK_LINEAR, PACK_MASS = 2, PACK_FRICTION, PACK_SLIDE_MASS, PACK_SLIDE_GIVE, PACK_SIZE };
enum {
    PACK_ROLLING = PACK_SIZE,
    PACK_ROLL_MASS,
    PACK_ROLL_GIVE,
    PACK_ROLL_AXES,
    PACK_ROLLING_SIZE = PACK_ROLL_AXES + 3 * AXIS_SIZE
};

/// The code for one width, from gauss_seidel_lanes.h. Each but the last works on a range of packs.
typedef struct Kernels {
    int lanes;
    RangeFunction pack;        ///< Takes in the Jacobians.
    RangeFunction load;        ///< Takes in the rest of the rows, and applies their impulses.
    RangeFunction relax;       ///< Gives each row the best impulse with all others held.
    RangeFunction unpack;      ///< Hands the impulses back.
    RangeFunction extrapolate; ///< Works on a range of the unknowns' vectors.
} Kernels;

extern const Kernels gauss_seidel_portable, gauss_seidel_avx2;

struct Packed {
    Solver *solver;
    const Kernels *kernels;
    Colouring colouring;
    int pack_size, row_size; ///< Vectors in each pack's own numbers, and in each row's.
    int impulses;            ///< In each row.
    ARRAY(double) room;
    double *pack_numbers, *row_numbers;
    /// The rows' impulses and then each body's y; their values before the last iteration; and their trend.
    double *unknowns, *before, *trend;
    double *velocities;
    double *energies; ///< For each lane of each pack, a measure of all its changes in the last iteration.
    int vectors;      ///< In the unknowns.
    double share;     ///< Of the trend, to add next; negative to start afresh.
};
