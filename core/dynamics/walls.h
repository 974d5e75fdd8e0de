// Rows can fall short of their tolerance, or be outrun by a turn. This is what makes a wall certain.
#pragma once

#include "dynamics/island.h"

/// Stops short any body whose core the step would take into a static or kinematic one that it has a contact with.
void stop_at_walls(Island *island);
