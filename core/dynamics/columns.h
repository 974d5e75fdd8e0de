// Gauss-Seidel leaves a column of bodies soft, and a tall one then buckles under its own weight. Bodies that are
// poured, or bonded like bricks, brace each other.
#pragma once

#include "dynamics/island.h"

/// True if most of the island is in columns that are too tall to stand through steps of dt with Gauss-Seidel alone, and
/// they are not coming apart already.
bool has_tall_columns(const Island *island);

/// The tallest column that rises clear of a heap; none for a column on its own, which is solved finely anyway. A soft
/// one is a spring, and would sway long after a rigid one had stopped.
FreeColumn find_free_column(Island *island);
