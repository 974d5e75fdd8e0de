// The rest of a step, for a few bodies that an impact has just given new velocities in the midst of a busy island.
//
// Their momentum has changed in full. But the island keeps to the step that it planned, so until that ends they move
// as near to their new velocities as their neighbours' paths allow. The next step passes the momentum on.
#pragma once

#include "dynamics/island.h"

/// The island has just those bodies, with their new velocities in `start`, and all their links. Sets their motions.
/// False, with nothing set, if their neighbours leave them no room: then the whole island must step again.
bool detour(Island *island);
