// Which parts of two moving shapes may meet.
#pragma once

#include "collide/motion.h"

typedef struct MovingShape {
    const Shape *shape;
    const Motion *motion;
} MovingShape;

typedef struct PartSearch {
    MovingShape a, b;
    double margin; ///< m: parts that come this near are wanted
    /// Hears of a pair of parts, and of a span of time in which they may meet. Earlier spans come first.
    void (*visit)(void *context, PartId id, double from, double to);
    void *context;
    const double *enough; ///< s: no span that begins later is wanted. May be NULL.
} PartSearch;

/// Shapes that meet whole have their one pair visited, however far apart they are.
void search_parts(const PartSearch *search, double from, double to);
