// What a joint bears, as a script or a diagram reads it.
#pragma once

#include "dynamics/joint.h"

/// N, on the second body.
Vec3 joint_spring_force(const Joint *joint, const Side sides[2]);

/// N, on the second body, from all but its spring.
Vec3 joint_held_force(const Model *model, const Link *link, const Side sides[2]);

/// N, on the second body, from all. A blow takes no time, so in a `dt` that has had one this is the mean over it.
/// Readings that are taken once in each then add up to the momentum.
Vec3 joint_force(const Model *model, const Link *link, const Side sides[2]);

static inline Vec3 weaker(Vec3 a, Vec3 b)
{
    return vlength(a) < vlength(b) ? a : b;
}

/// Counts what an impact gave the second body through it, in N·s.
void joint_add_blow(const Model *model, Joint *joint, Vec3 impulse);

/// Counts a step from now to `end`. With `jolts`, any jerk in it comes at its start: see jolts.h.
void joint_add_step(const Model *model, Joint *joint, double end, bool jolts);
