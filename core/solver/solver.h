// Finds the impulses that satisfy a set of constraints on velocity.
//
// Each body's velocity and spin are kept scaled by the square root of its mass and inertia, as y. Then its kinetic
// energy is |y|²/2, a row's speed is g·y, and an impulse λ on that row adds g·λ to y: one vector g serves both ways.
#pragma once

#include "math/array.h"
#include "math/inertia.h"
#include "math/state.h"

typedef struct SolverBody {
    double y[6];
    double free[6]; ///< y before any impulse
    double mass;
    Vec3 linear;  ///< 1/√mass along each axis on which it may move
    Mat3 angular; ///< Each column is an axis about which it may turn, over the root of its inertia.
} SolverBody;

/// One end of a constraint. Slot 0 stands for all that impulses can't move; such a body brings its own velocity.
typedef struct Side {
    int slot;
    State state;
} Side;

/// speed = linear·(vb - va) + angular_b·ωb - angular_a·ωa. Angular rows are scaled by a length to give m/s too.
typedef struct Jacobian {
    Vec3 linear, angular_a, angular_b;
} Jacobian;

typedef struct Row {
    double g[2][6];
    double base;   ///< m/s that immovable bodies add to the speed
    double offset; ///< m/s: the solver drives speed + offset to zero, within the block's limits
    double impulse;
} Row;

/// Rows that are limited together: one row between `low` and `high`, or a friction disc or ball of radius `high`.
typedef struct Block {
    int slots[2];
    int row, count;
    double low, high;
    int normal; ///< For friction, the row whose impulse times `coefficient` is the radius; else -1.
    double coefficient;
    double mass; ///< kg: no more than the effective mass along any of its directions
} Block;

typedef struct Solver {
    ARRAY(SolverBody) slots;
    ARRAY(Row) rows;
    ARRAY(Block) blocks;
    ARRAY(double) numbers; ///< Scratch for Newton's method.
    ARRAY(int) indices;
    bool many;     ///< There are so many contacts that speed matters more than the last digits.
    double leeway; ///< Then, how many tolerances the iterations may be off before Newton's method is worth its cost.
    bool failed;   ///< Memory ran out; rows added since were dropped.
} Solver;

/// Empties the solver and makes room for bodies in slots 1 to `count`.
bool solver_begin(Solver *solver, int count);
void solver_free(Solver *solver);

/// After a solver was copied: gives the copy its own arrays.
bool solver_own(Solver *copy);

void solver_set_body(Solver *solver, int slot, const Inertia *inertia, double mass, bool planar, const State *state);

/// Makes a body's present velocity, or none, plus `change`, the one from which the next solve starts.
void solver_kick(Solver *solver, int slot, bool from_rest, Vec3 change);

/// The velocity and spin in a slot, written into `state`.
void solver_get_body(const Solver *solver, int slot, State *state);

/// The row for the speed at which b's material at `on_b` leaves a's at `on_a` along `way`.
Jacobian jacobian_along(const Side *a, Vec3 on_a, const Side *b, Vec3 on_b, Vec3 way);

/// Adds one row whose impulse stays between `low` and `high`. Returns its index.
int solver_add_row(Solver *solver, const Side *a, const Side *b, Jacobian jacobian, double low, double high);

/// Adds rows whose joint impulse is at most `coefficient` times that of row `normal`. Returns the first.
int solver_add_friction(Solver *solver, const Side *a, const Side *b, const Jacobian *jacobians, int count, int normal,
                        double coefficient);

/// Starts from the rows' present impulses, and ends when no speed is off by more than `tolerance` m/s or the
/// work allowed is spent. Either way, no body is left moving into something immovable.
void solver_solve(Solver *solver, double tolerance);

/// The speed along a row of a block, without its offset.
double solver_speed(const Solver *solver, const Block *block, int row);

/// The kinetic energy, in joules, that the impulses added, not counting what immovable bodies supplied.
double solver_work(const Solver *solver);

static inline double dot6(const double *a, const double *b)
{
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]) + (a[4] * b[4] + a[5] * b[5]);
}

/// a += b·s
static inline void add6(double *restrict a, const double *restrict b, double s)
{
    for (int i = 0; i < 6; i++) a[i] += b[i] * s;
}
