// An island's bodies at the end of a step, taken as one rigid body.
#pragma once

#include "dynamics/island.h"

/// An impulse and its moment about a whole's centre of mass; or that centre's velocity, and a spin.
typedef struct Screw {
    Vec3 linear, angular;
} Screw;

typedef struct Whole {
    double mass;
    bool planar;
    Vec3 pos;     ///< Of the centre of mass.
    Mat3 inertia; ///< kg·m². If it is left zero, the whole does not turn.
    Screw momentum;
} Whole;

/// Once the ties have their impulses, sets each body's `impulse`, `pressed` and `supported`. One that nothing touched
/// in the step has nothing to put right.
void sum_ties(Island *island);

/// Of all the bodies, less their inertia; or of those that are `pressed`.
Whole whole_of(const Island *island, bool only_pressed);

/// The motion that an impulse gives it.
Screw whole_motion(const Whole *whole, Screw impulse);

/// The velocity that a motion of the whole gives to `place`.
static inline Vec3 whole_velocity(const Whole *whole, Screw motion, Vec3 place)
{
    return vadd(motion.linear, vcross(motion.angular, vsub(place, whole->pos)));
}

/// True if a joint ties it to an outsider.
bool is_anchored(const Island *island);

/// In N·s: what outsiders gave it in the step, whichever way each acted. It is infinite if a joint ties it to one.
double outer_impulses(const Island *island);
