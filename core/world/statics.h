// The static bodies about a place.
#pragma once

#include "model/model.h"

/// For the Model of that name, which must be a world's.
void visit_statics(const Model *model, int mover, Bounds region, BodyVisitor visit, void *context);
