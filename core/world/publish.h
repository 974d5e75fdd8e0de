// Enters a body's new motion in the broad phase, for others to find.
#pragma once

#include "world/world.h"

/// For a dynamic body that is about to have a new motion: spares others from testing it until that is published.
void withdraw(const World *world, Body *body);

void publish(World *world, Body *body);

/// For all the bodies of an island that has just been given its step. The slow ones keep lists of neighbours.
void publish_island(World *world, const Island *island);
