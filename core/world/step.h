// The life of an island: contacts end, bodies go free or fall asleep, and the rest take a step.
#pragma once

#include "world/world.h"

/// Moves on every body that `index` is tied to. After a failure they are all left held.
Status step_island(World *world, int index);
