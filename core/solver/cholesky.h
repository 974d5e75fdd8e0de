// Cholesky's method for a sparse matrix of 6 by 6 blocks, a line of blocks for each body.
//
// Lines are eliminated from the last to the first. Bodies are numbered breadth first, so the leaves of a chain or a
// tree go before what holds them, nothing fills in, and the time is linear.
#pragma once

#include "solver/solver.h"

typedef double Block[6][6];

typedef struct Cholesky {
    bool planar;       ///< Only the numbers for x, y and the turn about z are tied to any others.
    int lines;         ///< Line 0 is unused.
    ARRAY(int) starts; ///< Line i has the entries from starts[i + 1] up to starts[i]: its diagonal, then lower columns.
    ARRAY(int) columns; ///< By entry.
    ARRAY(int) scratch;
    ARRAY(Block) blocks; ///< By entry.
} Cholesky;

/// Finds the entries that the constraints call for, and those that fill in.
/// Returns the number of block products in one factoring, or infinity if that is over `most` or memory runs out.
double cholesky_analyse(Cholesky *matrix, const Solver *solver, double most);

/// Makes it the identity.
void cholesky_reset(Cholesky *matrix);

/// The block in that line and column, which is no later than the line.
Block *cholesky_entry(const Cholesky *matrix, int line, int column);

/// The blocks for a pair of bodies. NULL stands for an immovable end's.
typedef struct Coupling {
    Block *own[2], *shared;
    int later; ///< The end whose line has the shared block.
} Coupling;

static inline Coupling cholesky_coupling(const Cholesky *matrix, const int slots[2])
{
    Coupling coupling = {.later = slots[1] > slots[0]};
    for (int end = 0; end < 2; end++)
        if (slots[end]) coupling.own[end] = cholesky_entry(matrix, slots[end], slots[end]);
    if (slots[!coupling.later]) coupling.shared = cholesky_entry(matrix, slots[coupling.later], slots[!coupling.later]);
    return coupling;
}

/// Adds weight·g·gᵀ.
void coupling_add(const Coupling *coupling, const Six g[2], double weight);

/// Factors it in place. No eigenvalue may be below 1.
void cholesky_factor(Cholesky *matrix);

/// Replaces `x`, six numbers to a line, by matrix⁻¹·x.
void cholesky_solve(const Cholesky *matrix, double (*x)[6]);

void cholesky_free(Cholesky *matrix);
