// Sticky bodies, and the welds that hold them to their hosts.
#pragma once

#include "world/body.h"

/// Of two bodies that meet, the one that would stick to the other, as 0 or 1; or NONE.
int sticking_end(const World *world, const int bodies[2]);

/// Welds a body to what it has just hit. Returns as joint_create does.
int joint_stick(World *world, int index, int host, PartId part);

/// For flypaper that is sticky no more: frees what it holds, unless that is sticky itself.
void joints_release(World *world, int host);

/// Frees a body from what it stuck to.
void joints_unstick(World *world, int index);

/// After a body changes shape: frees it, or what stuck to it, where the two no longer touch.
void joints_drop_loose(World *world, int index);

/// Before a script gives a body that pose: moves all that has stuck to it, and to those in turn, in the same way.
void joints_take_along(World *world, int index, const State *to);
