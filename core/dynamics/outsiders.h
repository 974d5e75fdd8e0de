// The bodies that an island leans on and can't move.
#pragma once

#include "dynamics/island.h"

#define RECENT_OUTSIDERS 8 // a heap leans on a floor and a few walls; others may be listed twice

/// Gives each a place in `states`, after the island's own, and sets `has_movers`, `may_be_crushed` and `frame`.
void outsiders_board(Island *island);

/// Sets when the step ends, and where they will be then.
void island_set_end(Island *island, double end);
