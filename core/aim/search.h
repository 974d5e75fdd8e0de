// Walks along a family of shots, looking for the one that an Aim asks for.
#pragma once

#include "aim/aim.h"

typedef struct Findings {
    bool found;
    Member best;        ///< If found.
    bool reachable;     ///< Some shot reaches the target.
    Member slowest;     ///< If reachable.
    bool ever_slower;   ///< The speed was still falling at the longest flight tried.
    double least, most; ///< The range of the picked quantity over the shots seen.
} Findings;

Findings search_family(Family *family, const Aim *aim);
