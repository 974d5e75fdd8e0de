// Looks ahead for what a body's motion will meet, and queues it.
#pragma once

#include "world/world.h"

typedef struct Outlook {
    int neighbours;
    bool lands; ///< It will strike the ground within its window.
} Outlook;

/// Enters the body's motion in the broad phase and scans it against its neighbours.
Outlook scan_body(World *world, int index);

/// As scan_body, for a body in a crowd. Whatever it will strike without a bounce becomes a contact now, rather than
/// an event that would cut the whole crowd's step short. Returns true if there was any.
bool scan_in_crowd(World *world, int index);

/// Makes a contact of everything that the body is striking at this very instant, and lists those in the island's
/// `group`.
void scan_strikes(World *world, int index);

/// True if anything that moves, other than the calm island of body `index`, may come within `bounds`.
bool scan_finds_company(World *world, int index, Bounds bounds);

/// In place of scan_body, for a calm body with no company.
void scan_nothing(World *world, int index);

void scan_pair(World *world, int a, int b);

/// A body enters or leaves a sensor, now.
void scan_sense(World *world, int a, int b, int part);
