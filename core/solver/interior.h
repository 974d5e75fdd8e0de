// An interior-point method, for when guessing which rows are held does not settle. It takes about twenty factorings
// however many rows are redundant and whatever the masses are, since it never has to decide about any one of them.
//
// Each limit on a row's impulses is a Lorentz cone, and the steps are Mehrotra's predictor and corrector. Sliding
// would then lift a contact off; De Saxcé's term, taken from the slip that the predictor foresees, puts it back.
#pragma once

#include "solver/cholesky.h"

typedef struct Limit Limit;
typedef struct Bundle Bundle;

typedef struct Interior {
    ARRAY(Bundle) bundles;
    ARRAY(Limit) limits;
    ARRAY(Six) vectors;
} Interior;

typedef struct InteriorTask {
    Solver *solver;   ///< With its cones loaded.
    Cholesky *matrix; ///< Analysed.
    double tolerance; ///< m/s
    double stiffness; ///< kg: no row is taken to be stiffer than this within one step
    int most_factorings;
    int spare_factorings; ///< More, for if the slips won't settle.
    int factorings;       ///< Those that it took.
    /// It takes every slip to be zero. That of a light body which is squeezed comes down only a little in each step.
    bool sticks;
} InteriorTask;

/// Sets the axes' impulses, and returns their error in m/s. Infinity if it can't better them, or if memory runs out.
double interior_solve(Interior *interior, InteriorTask *task);

void interior_free(Interior *interior);
