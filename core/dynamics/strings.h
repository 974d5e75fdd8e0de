// Beads on a string, and the cars of a train. A rod or a rope that pulls a contact shut could strain against it with
// any force, and friction would then jam it. So that contact is strung: it has a little clearance until the pull ends.
#pragma once

#include "dynamics/island.h"

/// Marks the island's contacts, whose points must be those at the start of the step.
void strings_find(const Island *island);
