// A heap's weight may come from its bodies' own forces, an attractor or a `gravity_scale`. Whatever asks which way is
// down, or how hard bodies bear on each other, goes by that.
#pragma once

#include "dynamics/island.h"

/// Sets the island's `gravity`, `down`, `pace` and `depth`, once its bodies are boarded. Force functions count only if
/// it `may_call_lua`.
void weight_find(Island *island, bool may_call_lua);
