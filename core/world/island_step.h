// The life of an island: contacts end, bodies go free or fall asleep, and the rest take a step.
#pragma once

#include "world/world.h"

/// Moves on every body that `index` is tied to, at once or by joining the batch. After a failure they are left held.
Status step_island(World *world, int index);

/// Makes the step the bodies' motion.
void step_commit(World *world, Island *island);

/// Scans that motion, and books the next step.
void step_look_ahead(World *world, Island *island);
