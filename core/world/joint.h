// Making, changing and removing the joints of a world.
#pragma once

#include "world/body.h"

/// Returns the link's id, or NONE if memory runs out.
int joint_create(World *world, const JointDef *def);

void joint_remove(World *world, int id);

void joint_set_traits(World *world, int id, const JointTraits *traits);
