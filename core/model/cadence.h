// A script that changes a body at a steady rate, as a controller does, would cut a step short each time. A step that
// ends there instead wastes no work, and loses no energy to the cut.
#pragma once

#include "model/body.h"

#define CADENCE_DOUBT 1e-6 // of a period

static inline void cadence_note(Body *body, double now)
{
    double period = now - body->last_change;
    if (period <= 0) return;
    bool repeats = fabs(period - fabsf(body->cadence)) <= CADENCE_DOUBT * period;
    body->cadence = (float)(repeats ? period : -period);
    body->last_change = now;
}

/// When the next change is due, or a hair later so that it comes first. Infinite if none is due after `now`.
static inline double cadence_next(const Body *body, double now)
{
    double next = body->last_change + body->cadence * (1 + CADENCE_DOUBT / 4);
    return next > now ? next : INFINITY;
}
