// Contacts of a body whose shape or kind has changed. Without their forces, a heap that it bears would sag and be
// shaken down.
#pragma once

#include "model/model.h"

/// Hands each of the body's contacts on to the part that now touches in the same way, and removes the others.
void contacts_reshape(Model *model, int body);
