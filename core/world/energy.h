// The energy and momentum of dynamic bodies, and what is changing the energy.
#pragma once

#include "world/world.h"

/// In joules. `potential` is zero at the origin for gravity, and far away for attractors.
typedef struct Energy {
    double kinetic, potential, elastic;
} Energy;

static inline double energy_total(Energy energy)
{
    return energy.kinetic + energy.potential + energy.elastic;
}

/// One body, or many as if they were one at their centre of mass.
typedef struct Bulk {
    double mass;
    Vec3 pos, vel;
    Energy energy;
} Bulk;

/// The dynamic bodies one by one, and then NONE. `cursor` starts at 0.
int next_dynamic(const World *world, int *cursor);

/// A spring's energy is shared between its dynamic ends.
Bulk body_bulk(const Model *model, int index);

/// Of all the dynamic bodies.
Bulk world_bulk(const World *world);

/// How a body's energy is being changed, other than by the dynamic bodies that it meets.
typedef struct Exchange {
    double loss;  ///< W: to drag, friction and dampers. A pair of dynamic bodies share theirs.
    bool powered; ///< Something from outside may be doing work on it, such as a thrust, a motor or the wind.
    bool failed;  ///< Its drag or lift is a function, which failed.
} Exchange;

Exchange body_exchange(const Model *model, int index);
