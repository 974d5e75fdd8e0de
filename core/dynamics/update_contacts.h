// Keeps an island's contacts up to date.
#pragma once

#include "dynamics/island.h"

/// Finds every contact's points. Returns the most that any pair sank, in units of its slop.
double update_contacts(Island *island, Moment moment, double end);

/// Ends the contacts whose bodies have parted, and announces those that closed in a crowd. True if any ended.
bool end_parted_contacts(Island *island);
