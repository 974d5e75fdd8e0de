// Looks ahead for what a body's motion will meet, and queues it.
#pragma once

#include "world/world.h"

typedef struct Outlook {
    int neighbours;
    bool lands; ///< It will strike the ground within its window.
} Outlook;

/// Enters the body's motion in the broad phase and scans it against its neighbours.
Outlook find_pairs(World *world, int index);

/// As find_pairs, for a body in a crowd. Whatever it will strike without a bounce becomes a contact now, rather than
/// an event that would cut the whole crowd's step short. Returns true if there was any.
bool find_pairs_in_crowd(World *world, int index);

/// Makes a contact of everything that the body is striking at this very instant, and lists those in the island's
/// `group`.
void find_strikes(World *world, Island *island, int index);

/// True if anything that moves, other than the calm island of body `index`, may come within `bounds`.
bool has_moving_neighbours(World *world, int index, Bounds bounds);

/// In place of find_pairs, for a calm body with no company.
void skip_pairs(World *world, int index);

void test_pair(World *world, int a, int b);

/// A body enters or leaves a sensor, now.
void cross_sensor(World *world, int a, int b, int part);
