// The parts at which two bodies have contacts. Rings that lie on each other have hundreds, and a search of their lists
// for each part would take time by the square of that.
#pragma once

#include "model/link.h"

#define LINKED_PLACES 2048

typedef struct LinkedParts {
    PartId places[LINKED_PLACES]; ///< Each part plus one, placed by its hash or just after.
    unsigned mask;                ///< One less than the number of those that are in use.
} LinkedParts;

/// False if the bodies have too few links for it to be worth the work, or too many to fit.
bool linked_parts_find(LinkedParts *parts, const Model *model, int a, int b);

/// An ImpactQuery's `skip`, for which it is the context.
bool linked_parts_have(void *context, PartId part);
