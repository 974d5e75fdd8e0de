// Gauss-Seidel leaves a column of bodies soft, and a tall one then buckles under its own weight. Bodies that are
// poured, or bonded like bricks, brace each other.
#pragma once

#include "dynamics/island.h"

/// True if most of the island is in columns that are too tall to stand through steps of dt with Gauss-Seidel alone, and
/// they are not coming apart already.
bool has_tall_columns(const Island *island);
