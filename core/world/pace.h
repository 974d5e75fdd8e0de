// How long an island's step may be.
#pragma once

#include "world/island.h"

/// The longest step, in seconds, that the riders' velocities at this moment allow.
double pace_limit(const World *world, Moment moment);

/// When a step no longer than `limit` should end: at the next multiple of dt, or an even share of the way there.
double pace_end(const World *world, double limit);

/// When the first corner that is swinging down will land, if that is before `end`; else `end`.
double pace_landing(const World *world, double end);
