// A pendulum that is just long enough to reach the floor only grazes it. Its joint lets it go no deeper, so the floor
// has nothing to do. But an impulse could stop their slight closing only by stopping the whole swing.
#pragma once

#include "dynamics/contact.h"

static inline bool may_graze(const Body *body, const Body *wall)
{
    return body->joint_count > 0 && wall->traits.kind == KIND_STATIC;
}

/// True if one of the pair is swinging past the other, and its joints keep it from sinking in by more than a hair.
bool only_grazes(const Model *model, const int bodies[2], const Solid solids[2], const Manifold *manifold);
