// When moving shapes first touch, and when they part.
#pragma once

#include "collide/manifold.h"
#include "collide/parts.h"

typedef struct ImpactQuery {
    MovingShape a, b;
    double from, to; ///< s
    double slop;     ///< m: an overlap of a quarter of this counts as a touch whichever way the shapes are moving
    double closing;  ///< m/s: shapes that touch at `from` must be closing faster than this
    /// Parts for which this returns true are left out. May be NULL.
    bool (*skip)(void *context, PartId part);
    void *context;
    double doubt; ///< m: parts that pass each other with less overlap are only flush. It is for sensors.
} ImpactQuery;

typedef struct Touch {
    double time; ///< s; infinite if there is none
    PartId part;
    bool certain; ///< If not, the search ran out of work at `time` and must be taken up from there.
} Touch;

/// The first instant at which the shapes touch while closing.
Touch time_of_impact(const ImpactQuery *query);

/// The first instant at which shapes that overlap, at the given parts, are apart.
Touch time_of_parting(const ImpactQuery *query, PartId part);

/// The depth, in metres, of the deepest graze that a search may miss when a shape turns.
double graze_allowance(const Part *a, const Part *b);
