// Gauss-Seidel leaves each contact a little springy. A column, a wall or a tower then sways long after a rigid one
// would have stopped, and a tall one buckles under its own weight. Bodies that are poured brace each other.
#pragma once

#include "dynamics/island.h"

/// Sets a busy island's `sways`, `built` and `column`.
void columns_measure(Island *island);
