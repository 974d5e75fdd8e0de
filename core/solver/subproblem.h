// Some of a solver's bodies and constraints, as a problem of their own.
#pragma once

#include "solver/solver.h"

struct Subproblem {
    Solver part;        ///< Its rows are those of the whole.
    ARRAY(int) members; ///< For each slot of the part, that of the whole.
    ARRAY(int) slots;   ///< The other way round; 0 for a body that is left out.
    double tolerance;   ///< m/s
};

/// Makes `*kept` if need be, and leaves out every body. NULL if memory runs out.
Subproblem *subproblem_begin(Subproblem **kept, Solver *whole);

/// Takes in, as they are, the bodies whose `slots` have been set to anything. They keep their order, which is what
/// makes a chain quick to factor.
void subproblem_take_bodies(Subproblem *sub, Solver *whole);

/// Its ends must have been taken in.
void subproblem_add(Subproblem *sub, Solver *whole, Constraint constraint);

/// Lets what was left out keep its impulses. Each body's y must be what all the impulses give.
void subproblem_hold_rest(const Subproblem *sub);

/// Sets the y of the whole's bodies.
void subproblem_give_back(const Subproblem *sub, const Solver *whole);

void subproblem_free(Subproblem **kept);
