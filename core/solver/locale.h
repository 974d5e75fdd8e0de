// The part of a problem that is unsolved, where that is small: the few planks of a long road that a cart is crossing.
// Direct methods then cost by that part, and not by all that lies still beside it. Nor can they find, among the many
// answers, one in which bodies that merely touch it press on it.
#pragma once

#include "solver/solver.h"

/// Newton's method on the bodies that have errors, with what they stand on or bear, and as few neighbours as leave the
/// rest undisturbed. False if that takes most of the whole.
bool locale_solve(Solver *whole, Effort effort, Outcome *outcome);

/// False if the problem is too small, or too knit together, to have such a part.
bool locale_may_help(const Solver *whole);
