// How long an island's step may be.
#pragma once

#include "dynamics/island.h"

/// The longest step, in seconds, that the bodies' velocities at this moment allow.
double step_size_limit(const Island *island, Moment moment);

/// When a step no longer than `limit` should end: at the next multiple of dt, or an even share of the way there.
double step_end(const Island *island, double limit);

/// When the first corner that is swinging down will land, if that is before `end`; else `end`.
double step_end_at_landing(const Island *island, double end);
