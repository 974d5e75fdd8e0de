// A body's recent past: its path, and how it was turned along it.
#pragma once

#include "collide/motion.h"
#include "flight/path.h"

typedef struct Pose {
    double time; ///< s
    Quat rot;
    Vec3 rate;      ///< rad/s
    double damping; ///< 1/s
} Pose;

typedef struct Trail {
    Path path;
    ARRAY(Pose) poses;
} Trail;

/// Adds a motion that has just begun, and forgets what is more than `seconds` old.
bool trail_record(Trail *trail, const Motion *motion, double now, double seconds);

/// The state at a past time, with the rotation good enough to draw. False if the trail does not go back that far.
bool trail_state(const Trail *trail, double time, State *state);

/// Into an empty trail. False if memory runs out.
bool trail_copy(Trail *copy, const Trail *trail);

void trail_free(Trail *trail);
