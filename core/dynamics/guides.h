// Contacts that joints leave nothing to do, such as that of a door with the floor that it sweeps.
//
// The joint and the floor could press on each other with any force, and friction would then jam the door. So such a
// contact is guided: it bears nothing, as it would with the least clearance. A loose body that lies under a guided one
// could be pinched in the same way, so it is given headroom, and is felt only once it rises through that.
#pragma once

#include "dynamics/island.h"

/// Marks the island's contacts, whose points must be those at the start of the step.
void guides_find(Island *island);
