// One step of an island.
#pragma once

#include "dynamics/island.h"

/// Works out the island's step, setting its `end` and `status`. It changes only the island's own bodies and links.
/// A calm island that needs a full step gets STATUS_NO_ANSWER.
void step_work(Island *island);

/// Makes the step the bodies' motion.
void step_set_motions(Island *island);
