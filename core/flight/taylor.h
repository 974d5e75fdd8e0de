// Flight through air as a Taylor series: the law of force_model_accel, expanded term by term.
#pragma once

#include "flight/force_model.h"

/// Extends `piece`, which holds a start, a position and a velocity, and sets its span. Ignores `forces->extra`.
void taylor_piece(const ForceModel *forces, Piece *piece);
