// Taylor's method for a flight whose drag or lift follows a curve.
#pragma once

#include "flight/force_model.h"

/// As taylor_piece. False, with the piece unchanged, where the airspeed is too near zero to have a series.
bool curved_piece(const ForceModel *forces, Piece *piece);
