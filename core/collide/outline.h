// Closed outlines in a plane.
#pragma once

#include <stdbool.h>

#define MOST_OUTLINE 10000 // points; some of the work grows as their square

typedef struct Flat {
    double x, y;
} Flat;

/// Twice the area of a triangle; positive if it is anticlockwise.
static inline double flat_turn(Flat a, Flat b, Flat c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Positive if it is anticlockwise. `centroid` may be NULL.
double outline_area(const Flat *points, int count, Flat *centroid);

/// True if two sides cross, touch or double back, and then gives the point at which each begins.
bool outline_crosses(const Flat *points, int count, int sides[2]);

/// Hears of a triangle, anticlockwise, whose middle corner leaves the outline. It may have no area.
typedef bool (*EarVisitor)(void *context, int before, int corner, int after);

/// Cuts an anticlockwise outline into triangles, the stoutest first. False if memory runs out or `visit` says so.
bool outline_clip_ears(const Flat *points, int count, EarVisitor visit, void *context);
