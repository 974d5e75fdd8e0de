// Bounces within a busy step, which has no instant for each. A point that will meet in the step is given a speed to
// part at by its end.
#pragma once

#include "dynamics/contact.h"
#include "dynamics/island.h"

/// How the first body of a contact moves relative to the second, at the start of the step.
typedef struct Approach {
    Vec3 vel; ///< At its centre.
    Vec3 spin;
    Vec3 pull; ///< m/s²
} Approach;

static inline Approach approach_of(const StepState *a, const StepState *b, const Contact *contact)
{
    Vec3 across = vsub(vadd(a->start.pos, contact->lead), b->start.pos);
    return (Approach){vsub(a->start.vel, vadd(b->start.vel, vcross(b->start.spin, across))),
                      vsub(a->start.spin, b->start.spin),
                      vsub(vscale(a->accel, !a->supported), vscale(b->accel, !b->supported))};
}

#define SLIGHT_LOAD 0.01 // of what would give the lightest body the least speed that bounces, in one dt

/// In newtons: what rounding can leave on some points of a face that bears nothing.
static inline double slight_load(const Island *island)
{
    return SLIGHT_LOAD * BOUNCE_SPEED * island->lightest / island->model->settings.dt;
}

/// The speed at which a point, at `arm` from the first body's centre, is to part; or 0 if it will not close that gap
/// within `seconds`. It must have borne only a slight load, or any closing speed would be the solver's own error.
static inline double rebound_speed(const Approach *approach, const Contact *contact, Vec3 normal, Vec3 arm, double gap,
                                   double seconds)
{
    double closing = vdot(normal, vadd(approach->vel, vcross(approach->spin, arm))),
           pull = vdot(normal, approach->pull);
    double squared = square(closing) + 2 * pull * gap; // one that has sunk will be lifted out for nothing
    bool meets = ((closing + pull * seconds / 2) * seconds > gap) & (squared >= square(BOUNCE_SPEED));
    return meets * (contact->bounce * sqrt(fabs(squared)) + contact->kick);
}

/// The kick that a point at that gap is owed.
static inline double owed_kick(const Contact *contact, double gap)
{
    return contact->owes_kick && gap <= contact->manifold.distance + contact->slop ? contact->kick : 0;
}

/// In N·s: about what the lighter body of tie `k` would take, to rebound at that speed by itself. Any more is for the
/// bodies behind it. They would hand the blow to and fro and lose it, unless their bounce is nearly perfect, so a bed
/// of balls must not bounce as one.
double most_bounce(const Island *island, int64_t k, const Approach *approach, double rebound);

/// The same for a contact inside a long single file, or between such a file and an outsider; infinite for any other.
/// It is only what the two would give each other by themselves, or the rebounds would add up and fling the end off.
double most_bounce_in_file(const Island *island, int64_t k, const Approach *approach, double rebound);

/// After RATTLE's last solve, takes the rebound from each contact that needed more than that. True if any did.
bool withdraw_rebounds(Island *island);
