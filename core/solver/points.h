// A lean solver for contacts, for when a few iterations are all that there is time for. It works in single
// precision, which is far finer than those few get, so twice as many contacts fit a vector. The rows are prepared once
// and solved twice: for the velocities at the end of a step, and then for those that carry the bodies there.
#pragma once

#include "solver/colouring.h"
#include "solver/patch.h"

/// Impulses here are divided by the solver's `mass`, so that any scale of body fits a float.
typedef struct PointRow {
    float normal[3];
    float offset; ///< m/s, in the first solve
    float arm_a[3];
    float move_offset; ///< m/s, in the second
    float arm_b[3];
    float rebound;              ///< m/s: what `offset` gives up, once the impulse passes the constraint's `most_bounce`
    float friction[3], impulse; ///< Over the whole step: a guess going in, and the first solve's answer coming out.
} PointRow;

/// The offset for a row's friction.
typedef struct PointDrift {
    float vel[3], unused; ///< m/s
} PointDrift;

/// What few rows need.
typedef struct PointExtra {
    float rolling[3], high;   ///< As `friction`; and the greatest impulse.
    float turning[3], radius; ///< m/s: the offset for rolling
} PointExtra;

typedef struct PointBody {
    float vel[3], mobility;
    float turn[3], unused; ///< As the second half of a SolverBody's y.
} PointBody;

typedef struct PointAxes {
    float angular[3][4]; ///< As a SolverBody's.
} PointAxes;

typedef struct PointSolver PointSolver;

typedef struct PointKernels {
    int lanes;
    int64_t (*lay_out)(const PointSolver *points); ///< Finds each pack its place. Returns the floats that all take.
    RangeFunction pack;                            ///< Takes in the rows, and applies their impulses.
    RangeFunction relax;                           ///< Gives each row the best impulse with all others held.
    RangeFunction press;                           ///< As `relax`, but friction is held as it is.
    RangeFunction release;                         ///< As `relax`, but no row may push harder.
    RangeFunction halve; ///< Hands the impulses back, and turns them into a guess for the second solve.
} PointKernels;

/// The same code, from points_lanes.h, at each width.
extern const PointKernels points_portable, points_avx2;

#define SPARE_BODIES 4 // after the real ones, for each group: enough that no two groups share a cache line
#define ROW_TRENDS 6 // vectors: for each impulse of a row, its last push and its value after that. Rolling has as many.

/// Pushes a number, or a vector of them, on by a share of how far it has come since the last push began. The push is
/// kept apart from the value, whose rounding would otherwise be pushed on too.
#define FOLLOW_TREND(value, push, pushed, share)                                                                       \
    ((pushed) = (value) += (push) = (share) < 0 ? (value)*0 : ((push) + ((value) - (pushed))) * (share))

/// How hard to try.
typedef struct PointEffort {
    double tolerance; ///< m/s
    int iterations;
    int overtime;     ///< It goes on to this many, while the residual is above `passable`.
    double passable;  ///< m/s
    double depth;     ///< About how many bodies a load must cross.
    double wild;      ///< m/s: a first guess that leaves any body faster is pushing too hard
    bool mixes_walls; ///< See Colouring.
    bool accelerated; ///< By Nesterov's method, for a structure.
    bool is_wedged;   ///< Rows with immovable ends oppose each other, and have more iterations of their own.
    bool plain;       ///< The rows may contradict each other, so no correction is overdone.
} PointEffort;

/// It takes its bodies and constraints from a Solver, and leaves the velocities there, but has rows of its own.
struct PointSolver {
    ARRAY(PointRow) rows;
    ARRAY(PointDrift) drifts; ///< For each row, or empty.
    ARRAY(PointExtra) extras; ///< The same.
    ARRAY(Constraint) joints; ///< Their rows are the solver's. See point_joints.h.
    double mass;              ///< kg: that of a usual body
    float left_out;           ///< The share of the step's forces that the second solve goes without: a half, or none.
    float withdrawn;          ///< The share of the steady impulses that it goes without.
    bool no_impacts;          ///< It goes without that share of every impulse, as it takes none for an impact.

    Solver *solver;
    const PointKernels *kernels;
    Colouring colouring;
    ARRAY(PointBody) bodies;
    ARRAY(PointAxes) axes;
    ARRAY(float) room;
    float *numbers;
    ARRAY(float) trends; ///< While it is accelerated: the rows', and then the bodies'.
    float depth;         ///< 0 in a plane, and else 1.
    bool streams;        ///< The numbers are too many for the cache, so each pack fetches a later one.
    float excess;        ///< The share by which this iteration overdoes each correction.
    bool follows_trend;  ///< The bodies have been moved on along theirs, and the next sweep does so for the impulses.
    float share;         ///< Of the trend, to add next; negative to start afresh.
};

/// The first solve, from the solver's `free` velocities.
Outcome points_solve(PointSolver *points, Solver *solver, PointEffort effort);

/// More of the same, once those have changed.
Outcome points_solve_further(PointSolver *points, Solver *solver, PointEffort effort);

/// The second, for the move, once `left_out` of the forces have been taken from `free`. It changes no friction, and its
/// impulses are not handed back, so what it does to undo an overlap never becomes momentum.
Outcome points_solve_again(PointSolver *points, Solver *solver, PointEffort effort);

void points_free(PointSolver *points);
