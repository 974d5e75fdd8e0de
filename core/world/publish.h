// Enters a body's new motion in the broad phase, for others to find.
#pragma once

#include "world/world.h"

/// For a dynamic body that is about to have a new motion: spares others from testing it until that is published.
void withdraw(const World *world, Body *body);

void publish(World *world, Body *body);

/// For a body that has just been given its step, on any thread. A slow one is to keep a list of neighbours.
Errand publish_step(const World *world, Body *body);

/// Does the errands that those left.
void publish_batch(World *world);
