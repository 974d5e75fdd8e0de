// A wave is the impacts that are due in one instant. They are resolved together, so none comes first.
//
// Bodies that lie on others keep their places only as nearly as they were solved. So impacts on them, and those that
// follow at once, count as one instant if they are no more than JARRED_BAND apart.
#pragma once

#include "world/world.h"

#define JARRED_BAND 0.2 // of the slop: among jarred bodies, pairs that are this near strike with the rest

/// True if the body has just been in such an impact.
bool is_jarred(const World *world, const Body *body);

/// The seconds in which the pair would close a gap of that many slops.
double time_to_close(const World *world, int a, int b, double slops);

/// Sets the world's wave to this job and those that are due with it. Other kinds of job stay in the queue.
void wave_gather(World *world, const Job *first);
