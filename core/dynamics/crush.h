// Bounds what a kinematic body, or a motor with no limit, does to bodies that can't get out of its way. Rigid ones
// would take any force.
#pragma once

#include "dynamics/island.h"

/// The most impulse, in N·s, that a row gives where a kinematic body moves along it at `speed`.
double mover_limit(const Island *island, double speed);

/// In m/s: how fast a kinematic body draws joint `k` along. It is 0 for any other joint, or with nothing to jam
/// against.
double towing_speed(const Island *island, int64_t k);

/// Sets `own_impulses`, before the rows are built.
void crush_weigh(Island *island);

/// Like mover_limit, for a tow, or a motor or a winch that has no limit of its own. If it jammed, it would ask for a
/// force without end.
double jam_limit(const Island *island, double speed);

/// The most work, in J, that outsiders can have done in the step, as seen while moving at `frame`. Through a joint
/// there is no limit.
double most_mover_work(const Island *island, Vec3 frame);

/// Of the outsider that it hangs from, or else that bore on it most in the step, unless that turns. Seen while moving
/// so, that one does no work.
Vec3 support_velocity(const Island *island);

/// After a step in which a kinematic body or a motor crushed the island, slows whatever it squirted out. Sets the
/// budget's `crushed`.
void limit_crushed_speeds(Island *island);
