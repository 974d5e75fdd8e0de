// Corrects where a step leaves the bodies, without giving them any momentum.
#pragma once

#include "dynamics/island.h"

#define JOINT_EASING 3 // m/s: the fastest that a joint is moved back together

/// The fastest, in m/s, that bodies of that inner radius are moved out of an overlap.
static inline double easing_speed(double size)
{
    return clamp(3 * size, 0.3, 10);
}

/// Moves bodies out of overlaps, and joints back together. It reuses the rows of the move, and spoils their impulses.
void push_out(Island *island);

/// True if the step would end with some joint visibly apart.
bool has_open_joint(const Island *island);

/// An overlap is soon forgotten, but a stretched joint shows. So if any is open, this moves the ends of the step to
/// close the joints, whatever that does to the contacts; but not those that were open before, which could be far. It
/// too reuses the rows of the move.
void close_joints(Island *island);
