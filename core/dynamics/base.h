// A ship, a lift or a slab that outweighs all that it bears, and alone leans on anything, is its island's base. It
// squeezes nothing, so it is no heavy load. The solver moves it like any other body, but whatever judges how hard the
// rest are to solve takes it for their ground.
#pragma once

#include "dynamics/island.h"

/// Sets `base`. If there is one, leaves it out of `burden`, `heaviest`, `inner` and `most_links`, and makes it the
/// `carrier` only if none of the rest is.
void base_find(Island *island);
