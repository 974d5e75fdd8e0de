// Bodies that are joined by welds that can't break, directly or through others, are one rigid frame.
#pragma once

#include "dynamics/island.h"

/// Takes the contacts within each frame out of the island, whose ties' ends have been placed. They could move nothing,
/// and the least overlap would have them pull against the welds without bound. Each is found afresh if its frame parts.
void frames_drop_contacts(Island *island);
