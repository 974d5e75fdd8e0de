// Looks ahead for what a body's motion will meet, and queues it.
#pragma once

#include "world/world.h"

typedef struct Outlook {
    int neighbours;
    bool lands; ///< It will strike the ground within its window.
} Outlook;

/// Enters the body's motion in the broad phase and scans it against its neighbours.
Outlook find_pairs(World *world, int index);

/// The same for all the bodies of the batch that have just been given their steps.
void find_batch_pairs(World *world);
