// What is kept about two bodies in touch.
#pragma once

#include "collide/manifold.h"

typedef struct ContactPoint {
    Vec3 place;                         ///< From the smaller body's centre, to know the point again a step later.
    double load;                        ///< N, along the normal
    Vec3 friction;                      ///< N
    Vec3 rolling;                       ///< N: the torque against rolling, over the radius
    double target;                      ///< m: the gap that this step aims for
    int row, friction_row, rolling_row; ///< NONE if left out of the present pass.
} ContactPoint;

typedef struct Contact {
    Manifold manifold;
    ContactPoint points[MANIFOLD_POINTS];
    double radii[2];      ///< m: of the parts' cores
    int smaller;          ///< The end whose part is smaller.
    double slop;          ///< m
    double stepped_until; ///< s: the end of the last step that it was in
    /// It has lasted a whole step. Only then may it end, which bounds how often a pair can meet and part.
    bool aged;
    bool stale;      ///< Its points serve to end a step, but not to begin the next.
    bool touching;   ///< False while it is only keeping watch across a gap, in a crowd.
    double approach; ///< m/s, when last looked at
    Vec3 impulse;    ///< N·s on the second body, in the last step
} Contact;
