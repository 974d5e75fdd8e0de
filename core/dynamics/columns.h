// Gauss-Seidel leaves a column of bodies soft, and a tall one then buckles under its own weight. Its stiffness goes as
// one over the square of the step, so shorter steps mend that. Bodies that are poured, or bonded like bricks, brace
// each other and need none.
#pragma once

#include "dynamics/island.h"

/// The longest step, in seconds, in which the island's columns stand; infinity unless most of it is in columns, and
/// they are neither coming apart already nor left to Newton's method.
double column_step(const Island *island);
