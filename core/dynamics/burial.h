// A body that a script has put deep in a solid of many parts would be pushed from each into the next. So they all push
// it the same way.
#pragma once

#include "dynamics/surroundings.h"

/// True if the body is buried in this part, whose manifold then leads out.
bool unbury(Surroundings *search, Manifold *manifold);
