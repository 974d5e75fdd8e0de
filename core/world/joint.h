// Making, changing and removing the joints of a world.
#pragma once

#include "world/body.h"

/// What is NaN is for the kind's `place` to fill in.
JointDef default_joint(JointKind kind);

/// Returns the link's id, or NONE if memory runs out.
int joint_create(World *world, const JointDef *def);

void joint_remove(World *world, int id);

void joint_set_traits(World *world, int id, const JointTraits *traits);

/// If the link is a joint that is `broken`, announces that and removes it.
void joint_remove_if_broken(World *world, int id);
