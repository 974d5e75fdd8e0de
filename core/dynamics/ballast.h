// Lets Gauss-Seidel carry a heavy load through light bodies.
//
// A body that is squeezed by many times its own weight is given ballast: inertia with no weight, so that the solver
// sees masses that are more nearly alike. At first the ballast goes as the body did at the start of the step. Then it
// goes as the last answer has it, and the rows are solved again. So it drops out as the answers agree (the proximal
// point method). What is left of it damps the light bodies' rattle, which is too quick for a step to follow.
//
// A bearer (bearers.h) is ballasted to the mass of all that presses on it, so that it passes a force on as well as any
// other layer does.
#pragma once

#include "dynamics/island.h"

/// For bearers, and for a lopsided heap that is too bulky for direct methods. It changes the solver's bodies,
/// once it has their free velocities and the points have their first guesses.
void ballast_load(Island *island);

/// Ties it to the solver's answer. True if that changed enough to be worth another round.
bool ballast_follow(Island *island);

/// Once the move is solved: what the contacts gave those bodies, about their centres, that they have not kept. The rest
/// is in the ballast, or was too slight for the solver's floats. It is in N·m·s.
Vec3 ballast_angular_momentum(const Island *island);

/// For the solve of the move, which may go by the mean of the first and last velocities: so does the ballast.
void ballast_turn_to_move(const Island *island);

/// True if a bearer's ballast is far from dropping out, as when it slips under its load. One that is
/// only a part of a bulky heap is left to lag.
bool ballast_holds_back(const Island *island);

/// Spares those bearers their ballast, for the step to be solved again. False unless Gauss-Seidel can do without it, as
/// under a churning load of no great mass.
bool ballast_spare(const Island *island);
