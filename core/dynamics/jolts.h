// In a busy step nobody knows when the impacts came, so their change of velocity is put at its start. Then an impact
// later in the step meets a body that has had them all.
#pragma once

#include "dynamics/island.h"

#define JOLT 3 // times what a body's own forces give it

/// What is a jolt to a light body is a slight change to the heavy one, or the machine, that must pay for it; and in
/// a single file, any that is left unpaid shows. True if there is such a jolt, and so every change counts as one.
bool jolts_are_shared(const Island *island);

/// Changes the `start` of body `k`, if it was jolted.
void jolt_bring_forward(const Island *island, int k, bool are_shared);

/// A light body's jolt is brought forward, and a heavy one's slight share of it is not. If the step were cut short,
/// that momentum would be left over. So this brings all the jolts forward, and has the bodies pay for them together.
/// False, with nothing done, if outsiders hold it back in every way, and so would take that up.
bool jolts_balance(const Island *island, bool are_shared);

/// In m/s: the most that the step changed the velocity of any point of body `k`.
static inline double jolt_of(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    return top_speed(island_body(island, k), vsub(step->end.vel, step->start.vel),
                     vsub(step->end.spin, step->start.spin));
}
