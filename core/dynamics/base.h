// A ship, a lift, or slabs and piers on the ground are their island's base, if they alone lean on anything and each
// outweighs all the rest. They squeeze nothing, so they are no heavy load. The solver moves them like any other body,
// but whatever judges how hard the rest are to solve takes them for ground. A small island has none, as it is solved
// exactly anyway.
#pragma once

#include "dynamics/island.h"

/// Marks them. They are then left out of `burden`, `heaviest`, `inner` and `most_links`, and one is the `carrier` only
/// if none of the rest is.
void base_find(Island *island);
