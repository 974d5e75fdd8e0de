#include "collide/crossing.h"

/// The point that is farthest from the first along `way`. It is the first, if none is any way along.
static const ManifoldPoint *farthest_point(const Manifold *manifold, Vec3 way)
{
    const ManifoldPoint *best = manifold->points;
    for (const ManifoldPoint *gap = best + 1; gap < manifold->points + manifold->count; gap++)
        if (vdot(vsub(gap->point, best->point), way) > 0) best = gap;
    return best;
}

// The gap grows by the square of the distance from the crossing.
void spread_crossing(Manifold *manifold, double band)
{
    const Manifold old = *manifold;
    const ManifoldPoint *middle = old.points;
    Vec3 axis = old.lines[0][0];
    const ManifoldPoint *ends[] = {farthest_point(&old, axis), farthest_point(&old, vneg(axis))};
    if (ends[0] == middle || ends[1] == middle) return;
    for (int i = 0; i < 2; i++) {
        double share = sqrt(band / greater(ends[i]->distance - old.distance, band));
        Vec3 point = vlerp(middle->point, ends[i]->point, share);
        Vec3 normal = vunit(vlerp(middle->normal, ends[i]->normal, share)); // the middle one swings with the least tilt
        manifold_set(manifold, i, &(Separation){old.distance, normal, point, NEAR_LINES, .line_a = axis});
    }
    manifold->count = 2;
    for (int i = 1; i < old.count && manifold->count < MANIFOLD_POINTS; i++) {
        if (old.points[i].distance <= old.distance + band) continue;
        for (int end = 0; end < 2 && old.points[i].has_lines; end++)
            manifold->lines[manifold->count][end] = old.lines[i][end];
        manifold->points[manifold->count++] = old.points[i];
    }
}
