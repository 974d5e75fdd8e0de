// One step of an island.
#pragma once

#include "dynamics/island.h"

/// Works out the island's step, setting its `end` and `status`, and if that went well its bodies' motions. It changes
/// only the island's own bodies and links.
void step_work(Island *island);
