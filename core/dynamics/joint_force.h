// What a joint bears, as a script or a diagram reads it.
#pragma once

#include "dynamics/joint.h"

/// N, on the second body.
Vec3 joint_spring_force(const Joint *joint, const Side sides[2]);

/// N, on the second body, from all but its spring.
Vec3 joint_held_force(const Model *model, const Link *link, const Side sides[2]);

/// N, on the second body, from both of those and from blows.
Vec3 joint_force(const Model *model, const Link *link, const Side sides[2]);

/// An impact takes no time, so what it sends through a joint counts as a force until the end of that `dt`. Readings
/// that are taken once in each then add up to the momentum.
void joint_add_blow(const Model *model, Joint *joint, Vec3 impulse);

/// What the first half of a step gave beyond the force that it ends with is a blow too.
void joint_add_jerk(const Model *model, Joint *joint, double seconds);
