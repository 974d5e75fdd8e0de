// The life of an island: contacts end, bodies go free or fall asleep, and the rest take a step.
#pragma once

#include "world/world.h"

/// Moves on every body that `index` is tied to, at once or by joining the batch. After a failure they are left held.
Status step_island(World *world, int index);

/// Voids the bodies' old plans for the step that was worked out, or leaves them held if that failed or a joint broke.
Status step_commit(World *world, Island *island);

/// Finds what the committed steps of these islands will meet, all in one search, and books the next. Gives them back.
void step_look_ahead(World *world, Island *const *islands, int count);

/// Wakes a sleeping body if its force function is about to change, or else books the next time to ask.
Status poll_sleeper(World *world, int index);
