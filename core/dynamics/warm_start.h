// Each solve starts from the last step's forces. Those of a very short step may be mostly the mending of some small
// error in a speed, and would throw the bodies apart if they went on acting through a long one.
#pragma once

#include "dynamics/island.h"

/// Once the step's end is set. If it is far longer than the last, this scales the links' forces down by as much as
/// leaves the bodies least energy. Those of a heap whose weight was changed as it slept are scaled to that. It also
/// lets go of forces that only pinch.
void temper_warm_start(Island *island);

#define SLIVER 1e-3 // of dt

/// True for a step so short that a rough solve's forces would be all error. Moreau's keeps those of the last one.
static inline bool is_sliver(const Island *island)
{
    return island_seconds(island) < SLIVER * island->model->settings.dt;
}
