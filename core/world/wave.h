// A wave is the impacts that are due in one instant. They are resolved together, so none comes first.
//
// Bodies that lie on others keep their places only to within the dead band. So impacts on them, and those that follow
// at once, count as one instant if they are no more than that apart.
#pragma once

#include "world/world.h"

/// True if the body has just been in such an impact.
bool is_jarred(const World *world, const Body *body);

/// The time, in seconds, that a pair takes to close the dead band.
double time_in_dead_band(const World *world, int a, int b);

/// Sets the world's wave to this job and those that are due with it. Other kinds of job stay in the queue.
void wave_gather(World *world, const Job *first);
