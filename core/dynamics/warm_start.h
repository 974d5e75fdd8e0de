// Each solve starts from the last step's forces. Those of a very short step may be mostly the mending of some small
// error in a speed, and would throw the bodies apart if they went on acting through a long one.
#pragma once

#include "dynamics/island.h"

/// Once the step's end is set. If it is far longer than the last, this scales the links' forces down by as much as
/// leaves the bodies least energy. Those of a heap whose weight was changed as it slept are scaled to that. It also
/// lets go of forces that only pinch.
void temper_warm_start(Island *island);
