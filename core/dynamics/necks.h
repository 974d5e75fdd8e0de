// A body that has been driven between two walls, as in a sieve or a funnel, is in a neck. The least overlap with those
// would let it through a gap that is too narrow, and their rows nearly oppose each other, so Gauss-Seidel is slow.
// The walls may be dynamic, if they are parts of one body or joints keep them apart.
#pragma once

#include "dynamics/island.h"

/// True if one is round and loose, and the other could be a wall of its neck. They must not sink into each other
/// unseen.
bool may_meet_in_neck(const Body *a, const Body *b);

/// In a busy island, sets each body's `in_neck`, and the island's `has_neck`, from the points that the rows were made
/// of.
void necks_find(Island *island);

/// Cuts short the move of any round one that would sink deeper into the walls. True if that takes so much off
/// that what follows the body would sink into it.
bool necks_stop(const Island *island);
