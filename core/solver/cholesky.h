// Cholesky's method for a sparse matrix of 6 by 6 blocks, a line of blocks for each body.
//
// Lines are eliminated from the last to the first. Bodies are numbered breadth first, so the leaves of a chain or a
// tree go before what holds them, nothing fills in, and the time is linear. Anything bulkier may be given another
// order.
#pragma once

#include "solver/ordering.h"

typedef double Block[6][6];

typedef struct Cholesky {
    bool planar;       ///< Only the numbers for x, y and the turn about z are tied to any others.
    int lines;         ///< Line 0 is unused.
    ARRAY(int) starts; ///< Line i has the entries from starts[i + 1] up to starts[i]: its diagonal, then lower columns.
    ARRAY(int) columns; ///< By entry.
    ARRAY(int) line_of; ///< By slot.
    ARRAY(int) scratch;
    ARRAY(Six) vector; ///< By line.
    Ordering ordering;
    ARRAY(Block) blocks; ///< By entry.
} Cholesky;

/// Finds the entries that the constraints call for, and those that fill in.
/// Returns the number of block products in one factoring, or infinity if that is over `most` or memory runs out.
double cholesky_analyse(Cholesky *matrix, const Solver *solver, double most, bool reorders);

/// Makes it the identity.
void cholesky_reset(Cholesky *matrix);

/// The blocks for a pair of bodies. NULL stands for an immovable end's.
typedef struct Coupling {
    Block *own[2], *shared;
    int later; ///< The end whose line has the shared block.
} Coupling;

Coupling cholesky_coupling(const Cholesky *matrix, const int slots[2]);

/// Adds weight·g·gᵀ.
void coupling_add(const Coupling *coupling, const Six g[2], double weight);

/// Factors it in place. No eigenvalue may be below 1.
void cholesky_factor(Cholesky *matrix);

/// Replaces `x`, six numbers to a slot, by matrix⁻¹·x.
void cholesky_solve(const Cholesky *matrix, Six *x);

void cholesky_free(Cholesky *matrix);
