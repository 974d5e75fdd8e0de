// How hard each solve tries: its tolerance, its iterations, and its ration of the direct methods. Like the budget it
// counts work and never reads a clock, and changes no law.
#pragma once

#include "dynamics/island.h"

/// How far off, in m/s, a solve may leave a speed.
double effort_tolerance(const Island *island);

/// What a solve is for.
typedef enum Need {
    NEED_ROUGH, ///< An error costs little, and is mended in the next step.
    NEED_USUAL,
    NEED_SHARP, ///< An impact, for which the last forces are no guess.
} Need;

/// Solves the island's rows as well as its budget allows.
void effort_solve(Island *island, double tolerance, Need need);

/// The same for one of the solves of points.h. False if memory runs out.
bool effort_solve_points(Island *island, Outcome (*solve)(PointSolver *, Solver *, PointEffort), Need need);

/// True if the first of those fell so far short that the step had better be taken with direct methods.
bool effort_has_stalled(const Island *island);

/// True if that solve's error is more than any body's speed, as in a jam.
bool effort_is_wild(const Island *island);
