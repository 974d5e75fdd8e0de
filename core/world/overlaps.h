// Bodies that are inside a sensor, or on their way through a one-way body. Each pair of parts has a link while it is.
#pragma once

#include "world/world.h"

/// A part enters or leaves another, now.
void overlap_cross(World *world, int a, int b, PartId part);

/// True if a body has got level with the top of a one-way part, and so is through, though the two may still touch.
bool overlap_is_surmounted(const World *world, int a, int b, PartId part);

/// True if parts that touch now are to go through each other, because one of the bodies is one-way.
bool overlap_is_allowed(const World *world, int a, int b, PartId part);

/// Lets them do so.
void overlap_allow(World *world, int a, int b, PartId part);

/// After a script has changed a body: hands its overlaps to `heir`, which may be itself, and ends those that can't go
/// on; or all, if that is NONE. With `reshaped`, the old parts mean nothing to it.
void overlaps_hand_over(World *world, int index, int heir, bool reshaped);
