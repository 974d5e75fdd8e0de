// Gauss-Seidel leaves each contact a little springy. A column, a wall or a tower then sways long after a rigid one
// would have stopped, and a tall one buckles under its own weight. Its sway is the stiffness at which it just would, by
// Greenhill's criterion. The unit is a contact that resists tilting by its body's inertia over the step squared.
#pragma once

#include "dynamics/budget.h"

#define NOTABLE_SWAY 0.5 // with less, the fewest iterations make it rock as a rigid body would

/// Sets a busy island's `sway` and `built`.
void columns_measure(Island *island);

/// True if something in it sways, and was either built or has been poured and slowed to under `speed`.
static inline bool has_structure(const Island *island, double speed)
{
    return island->sway > NOTABLE_SWAY && (island->built || island->stir < speed);
}
