// The solver's first method: projected Gauss-Seidel. Constraints that share no body have one colour, and are worked on
// side by side, in vector lanes and on threads.
#pragma once

#include "platform/threads.h"
#include "solver/solver.h"

/// Improves the impulses and velocities by at most that many iterations.
void gauss_seidel(Solver *solver, int iterations, double tolerance, Outcome *outcome);

void gauss_seidel_free(Solver *solver);

#define COLOURS 24 // for each of the two groups below; a constraint that gets none has a pack of its own
#define MOST_LANES 8

/// A constraint in each lane.
typedef struct Pack {
    int constraints[MOST_LANES]; ///< -1 for an empty lane.
    int slots[2][MOST_LANES];
    int first, count; ///< Its packed rows: as many as its longest constraint has.
    bool slides, rolls; ///< Some lane has friction; or rolling resistance.
    double change;      ///< m/s: the largest in the last iteration
    double energies[MOST_LANES]; ///< A measure of all of each lane's changes.
} Pack;

/// The places of a packed row's numbers, in vectors. An axis is its own way or one of its two tangents.
enum { AXIS_WAY = 0, AXIS_TURN = 3, AXIS_BIAS = 9, AXIS_SIZE };
enum { ROW_MASS = 3 * AXIS_SIZE, ROW_GIVE, ROW_LOW, ROW_HIGH, ROW_SLIDE_MASS, ROW_SLIDE_GIVE, ROW_SIZE };
/// And of those that a pack has once.
enum { PACK_LINEAR, PACK_FRICTION = 2, PACK_SIZE };
enum { PACK_ROLLING = PACK_SIZE, PACK_ROLL_MASS, PACK_ROLL_GIVE, PACK_ROLL_AXES, PACK_ROLLING_SIZE = PACK_ROLL_AXES + 3 * AXIS_SIZE };

/// The code for one width, from gauss_seidel_lanes.h. Each but the last works on a range of packs.
typedef struct Kernels {
    int lanes;
    RangeFunction pack;        ///< Takes in the Jacobians.
    RangeFunction load;        ///< Takes in the rest of the rows, and applies their impulses.
    RangeFunction relax;       ///< Gives each row the best impulse with all others held.
    RangeFunction unpack;      ///< Hands the impulses back.
    RangeFunction extrapolate; ///< Works on a range of the unknowns' vectors.
} Kernels;

extern const Kernels gauss_seidel_portable, gauss_seidel_avx2, gauss_seidel_avx512;

struct Packed {
    Solver *solver;
    const Kernels *kernels;
    ARRAY(Pack) packs;
    /// Where each colour's packs start: those between moving bodies, then those with an immovable end. The last colour
    /// of each group is for the constraints that found none.
    int starts[2 * (COLOURS + 1) + 1];
    int pack_size, impulses; ///< Vectors in each pack's own numbers, and impulses in each row.
    Scratch scratch;
    double *pack_numbers, *row_numbers;
    /// The rows' impulses and then each body's y; their values before the last iteration; and their trend.
    double *unknowns, *before, *trend;
    double *velocities;
    int vectors;  ///< In the unknowns.
    double share; ///< Of the trend, to add next; negative to start afresh.
};
