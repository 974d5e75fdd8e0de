// Which parts of two moving shapes may meet.
#pragma once

#include "collide/motion.h"

typedef struct MovingShape {
    const Shape *shape;
    const Motion *motion;
} MovingShape;

/// Hears of a pair of parts, and of a span of time in which they may meet. Earlier spans come first.
typedef void PartsVisitor(void *context, PartId id, double from, double to);

typedef struct PartSearch {
    MovingShape a, b;
    double margin; ///< m: parts that come this near are wanted
    PartsVisitor *visit;
    void *context;
    const double *enough; ///< s: no span that begins later is wanted. May be NULL.
} PartSearch;

/// Shapes that meet whole have their one pair visited, however far apart they are.
void search_parts(const PartSearch *search, double from, double to);

/// The same for two shapes that keep the places in `states`.
void search_still_parts(const Shape *a, const Shape *b, const State states[2], double margin, PartsVisitor *visit,
                        void *context);
