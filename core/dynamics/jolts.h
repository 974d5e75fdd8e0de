// In a busy step nobody knows when the impacts came, so their change of velocity is put at its start. Then an impact
// later in the step meets a body that has had them all.
#pragma once

#include "dynamics/island.h"

#define JOLT 3 // times what a body's own forces give it

/// Changes the `start` of body `k`, if it was jolted.
void jolt_bring_forward(const Island *island, int k);

/// A light body's jolt is brought forward, and a heavy one's slight share of it is not. If the step were cut short,
/// that momentum would be left over. So this brings all the jolts forward, and has the bodies pay for them together.
/// False, with nothing done, if an outsider would take up any momentum anyway.
bool jolts_balance(const Island *island);
