// Where a rigid body is and how it moves, at one instant.
#pragma once

#include "math/rotation.h"

typedef struct State {
    Vec3 pos;
    Quat rot;
    Vec3 vel;  ///< m/s
    Vec3 spin; ///< rad/s, in the world's axes
} State;

/// Of the body's material at that place.
static inline Vec3 state_velocity_at(const State *state, Vec3 place)
{
    return vadd(state->vel, vcross(state->spin, vsub(place, state->pos)));
}
