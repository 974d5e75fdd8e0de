// Flight under a force that can only be sampled: an adaptive Runge-Kutta method of the collocation kind,
// whose dense output is the piece itself.
#pragma once

#include "flight/force_model.h"

/// Extends `piece`, which holds a start, a position and a velocity, and sets its span. False if the force failed.
bool collocation_piece(const ForceModel *forces, StepControl *step_control, Piece *piece);
