// Holds a step to the rule that no contact adds energy. In a jam, where a small error in a gap calls for a large
// speed, the scheme alone would break it.
#pragma once

#include "dynamics/island.h"

/// True if a belt, a bumper or a winch may add energy, even in an instant.
bool has_powered_link(const Island *island);

/// The kinetic energy that the step just taken gained beyond the work of the bodies' own forces, as a share of all of
/// it, as seen from what it rides on. The most that belts, motors and kinematic bodies can have given is left out. It
/// is zero if a bumper, a winch, a motor with no limit, a spring or a torque may be the source.
double energy_gain(const Island *island);

/// Takes that share back from the bodies' end velocities. An island that leans on nothing keeps its momentum.
void energy_clamp(Island *island, double gain);

/// For an impact: gives the bodies the solver's answer, or as much of it as adds no energy, since a solve that fell
/// short can. Returns that share.
double take_impulses(Island *island);

/// Rows that can only just be met, as in a wedge or where a rod lies square to its end's freedom, ask for speeds
/// without limit. This bounds the half-step velocities, and leaves the error to be mended by degrees.
void clamp_move(Island *island);
