#include "collide/outline.h"

#include "math/vec3.h"

#include <stdlib.h>

double outline_area(const Flat *points, int count, Flat *centroid)
{
    double twice = 0;
    Flat moment = {0, 0}, first = points[0];
    for (int i = 2; i < count; i++) {
        double part = flat_turn(first, points[i - 1], points[i]);
        twice += part;
        moment.x += part * (points[i - 1].x - first.x + points[i].x - first.x);
        moment.y += part * (points[i - 1].y - first.y + points[i].y - first.y);
    }
    if (centroid) *centroid = (Flat){first.x + moment.x / (3 * twice), first.y + moment.y / (3 * twice)};
    return twice / 2;
}

static bool spans_meet(double a, double b, double c, double d)
{
    return greater(a, b) >= lesser(c, d) && greater(c, d) >= lesser(a, b);
}

static bool sides_meet(Flat a, Flat b, Flat c, Flat d)
{
    return spans_meet(a.x, b.x, c.x, d.x) && spans_meet(a.y, b.y, c.y, d.y) &&
           flat_turn(a, b, c) * flat_turn(a, b, d) <= 0 && flat_turn(c, d, a) * flat_turn(c, d, b) <= 0;
}

bool outline_crosses(const Flat *points, int count, int sides[2])
{
    for (int i = 0; i < count; i++) {
        Flat a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
        sides[0] = i;
        sides[1] = (i + 1) % count;
        if (flat_turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) < 0) return true;
        for (sides[1] = i + 2; sides[1] < count - (i == 0); sides[1]++)
            if (sides_meet(a, b, points[sides[1]], points[sides[1] + 1 < count ? sides[1] + 1 : 0])) return true;
    }
    return false;
}

typedef struct Corner {
    int before, after;
    double cost; ///< Of cutting it off; infinite if it is no ear.
} Corner;

static double ear_cost(const Flat *points, const Corner *corners, int i)
{
    Flat a = points[corners[i].before], b = points[i], c = points[corners[i].after];
    if (flat_turn(a, b, c) <= 0) return INFINITY;
    for (int k = corners[corners[i].after].after; k != corners[i].before; k = corners[k].after)
        if (flat_turn(c, a, points[k]) >= 0 && flat_turn(a, b, points[k]) >= 0 && flat_turn(b, c, points[k]) >= 0)
            return INFINITY;
    return square(c.x - a.x) + square(c.y - a.y);
}

static int cheapest(const Corner *corners, int start)
{
    int best = start;
    for (int i = corners[start].after; i != start; i = corners[i].after)
        if (corners[i].cost < corners[best].cost) best = i;
    return best;
}

bool outline_clip_ears(const Flat *points, int count, EarVisitor visit, void *context)
{
    Corner *corners = malloc((size_t)count * sizeof *corners);
    if (!corners) return false;
    for (int i = 0; i < count; i++) corners[i] = (Corner){(i + count - 1) % count, (i + 1) % count};
    bool going = true;
    for (int left = count, start = 0; going && left >= 3; left--) {
        // A cut may open an ear far away, so when none is known all are looked at again.
        if (left == count || isinf(corners[cheapest(corners, start)].cost))
            for (int k = 0, i = start; k < left; k++, i = corners[i].after)
                corners[i].cost = ear_cost(points, corners, i);
        int ear = cheapest(corners, start), before = corners[ear].before, after = start = corners[ear].after;
        going = visit(context, before, ear, after);
        corners[before].after = after;
        corners[after].before = before;
        if (left == 3) break;
        corners[before].cost = ear_cost(points, corners, before);
        corners[after].cost = ear_cost(points, corners, after);
    }
    free(corners);
    return going;
}
