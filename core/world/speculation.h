// Speculative contacts: a busy island is told of what its bodies may meet before the step in which they do, so that the
// solver stops them there and no step is cut short.
#pragma once

#include "collide/time_of_impact.h"
#include "world/pair_test.h"

/// True if `a`, which has just been given its step, is to meet `b` that way. What is sticky sticks at the exact
/// instant.
static inline bool is_speculative(const Body *a, const Body *b)
{
    if (a->regime != REGIME_STEPPED || (a->surface && a->surface->sticky) || (b->surface && b->surface->sticky))
        return false;
    if (b->traits.kind != KIND_DYNAMIC || b->regime == REGIME_ASLEEP) return a->budget.busy;
    return b->regime == REGIME_STEPPED && b->window_end == a->window_end && (a->budget.busy || b->budget.busy);
}

/// The speed, in m/s, that a stepped body's turning gives its surface.
static inline double turning_speed(const Body *body)
{
    return shape_swing_speed(&body->collider.shape, body->motion.turn.rot, body->motion.turn.rate);
}

/// How far, in metres, a busy body looks beyond the end of its step.
double reach_ahead(const Model *model, const Body *body);

/// Widens the bounds of a busy body to where its next step may take it, and returns a track that does the same.
Track look_ahead(const Model *model, Body *body);

/// The test must know its `end`. Finds the contacts that the pair may need in the next step. Returns when they touch in
/// this one, if they come together unforeseen and fast enough to sink far.
Touch speculate(const PairTest *test, const ImpactQuery *query);
