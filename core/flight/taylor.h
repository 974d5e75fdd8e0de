// Flight through air as a Taylor series.
#pragma once

#include "flight/law.h"

/// Extends `piece`, which holds a start, a position and a velocity, and sets its span. Ignores `law->extra`.
void taylor_piece(const Law *law, Piece *piece);
