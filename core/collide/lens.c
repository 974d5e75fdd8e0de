#include "collide/lens.h"

#define FLAT 0.995      // the cosine between the discs within which each looks round to the other
#define CONCENTRIC 1e-3 // of the radius: rims that stray no farther from each other don't cross

static Vec3 level(Vec3 way)
{
    return vec(way.x, way.y, 0);
}

static Vec3 on_rim(Disc disc, Vec3 way, double angle)
{
    return vadd(disc.centre, vscale(vmadd(vscale(way, cos(angle)), vec(-way.y, way.x, 0), sin(angle)), disc.radius));
}

static bool covers(Disc disc, Vec3 point)
{
    return vlength(level(vsub(point, disc.centre))) < disc.radius;
}

/// Half the angle of the arc of `own` that lies in `other`.
static double half_arc(Disc own, Disc other, double apart)
{
    return acos(clamp((square(apart) + square(own.radius) - square(other.radius)) / (2 * apart * own.radius), -1, 1));
}

int lens_outline(Disc lower, Disc upper, Vec3 points[LENS_POINTS])
{
    Vec3 offset = level(vsub(upper.centre, lower.centre)), way = vunit(offset);
    double apart = vlength(offset);
    if (fabs(upper.normal.z) < FLAT || apart >= lower.radius + upper.radius ||
        apart <= fabs(lower.radius - upper.radius) + CONCENTRIC * upper.radius)
        return 0;
    double arcs[] = {half_arc(lower, upper, apart), half_arc(upper, lower, apart)};
    // An even number on each arc puts one at its middle, where an overhanging disc bears.
    int count = 0, on_lower = arcs[1] > 2 * arcs[0] ? 2 : 4, on_upper = 6 - on_lower;
    for (int k = 0; k < on_lower; k++) points[count++] = on_rim(lower, way, arcs[0] * (2.0 * k / on_lower - 1));
    for (int k = 0; k < on_upper; k++) points[count++] = on_rim(upper, vneg(way), arcs[1] * (2.0 * k / on_upper - 1));
    Vec3 slope = vdiv(level(upper.normal), upper.normal.z), down = vunit(slope);
    Vec3 lowest[] = {on_rim(upper, down, 0), on_rim(lower, down, 0)};
    if (vlength(slope) > 1e-6 && (covers(lower, lowest[0]) || covers(upper, lowest[1])))
        points[count++] = lowest[!covers(lower, lowest[0])];
    for (int k = 0; k < count; k++) points[k].z = upper.centre.z - vdot(slope, vsub(points[k], upper.centre));
    return count;
}
