// How long an island's step may be.
#pragma once

#include "dynamics/island.h"

/// The longest steps, in seconds, that the bodies' velocities at some moment allow.
typedef struct StepLimits {
    double needed; ///< By joints, forces, and turns too fast for any contact to follow. Every island keeps to it.
    double wanted; ///< To follow contacts to the promised accuracy. A quiet island keeps to it too.
} StepLimits;

StepLimits step_limits(Island *island, Moment moment);

/// When a step no longer than `limit` should end: at the next multiple of dt, or an even share of the way there.
double step_end(const Island *island, double limit);

/// When the first corner that is swinging down will land, if that is before `end`; else `end`.
double step_end_at_landing(const Island *island, double end);
