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

/// Of two bodies that meet, the one that would stick to the other, as 0 or 1; or NONE.
int sticking_end(const World *world, const int bodies[2]);

/// Welds a body to what it has just hit. Returns as joint_create does.
int joint_stick(World *world, int index, int host, PartId part);

static inline bool is_stuck_to(const Link *link, int host)
{
    return link->kind == LINK_JOINT && link->joint.stuck && link->bodies[0] == host;
}

/// For flypaper that is sticky no more: frees what it holds, unless that is sticky itself.
void joints_release(World *world, int host);

/// Frees a body from what it stuck to.
void joints_unstick(World *world, int index);

/// After a body changes shape: frees it, or what stuck to it, where the two no longer touch.
void joints_drop_loose(World *world, int index);
