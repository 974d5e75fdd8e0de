// Looks ahead for what a body's motion will meet, and queues it.
#pragma once

#include "world/world.h"

typedef struct Outlook {
    int neighbours;
    bool lands; ///< It will strike the ground within its window.
} Outlook;

/// Enters the body's motion in the broad phase and scans it against its neighbours.
Outlook find_pairs(World *world, int index);

/// Makes a contact of everything that the body is striking at this very instant, and adds those to the island as
/// struck.
void find_strikes(World *world, Island *island, int index, Impact impact);

/// For a dynamic body that is about to find its pairs anew: spares others from testing it until then.
void withdraw_pairs(World *world, Body *body);
