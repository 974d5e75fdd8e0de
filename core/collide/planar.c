#include "collide/planar.h"

#define SAME_PLACE 1e-6 // of the slop: points this close differ by rounding
#define SAME_NORMAL 1e-12
#define ASLANT 1e-6 // the least share of a normal that counts, in the plane or out of it

static bool differ_only_in_z(const ManifoldPoint *a, const ManifoldPoint *b, double rounding)
{
    Vec3 off = vec(a->point.x - b->point.x, a->point.y - b->point.y, a->distance - b->distance);
    return vmost(vabs(off)) <= rounding && vmost(vabs(vsub(a->normal, b->normal))) <= SAME_NORMAL;
}

void manifold_flatten(Manifold *manifold, double slop)
{
    ManifoldPoint *points = manifold->points;
    int kept = 0, merged[MANIFOLD_POINTS];
    for (int i = 0; i < manifold->count; i++) {
        int twin = 0;
        while (twin < kept && !differ_only_in_z(&points[twin], &points[i], SAME_PLACE * slop)) twin++;
        if (twin < kept) {
            points[twin].point.z += (points[i].point.z - points[twin].point.z) / ++merged[twin];
            points[twin].distance = lesser(points[i].distance, points[twin].distance);
            continue;
        }
        for (int end = 0; end < 2 && points[i].has_lines; end++) manifold->lines[kept][end] = manifold->lines[i][end];
        points[kept] = points[i];
        merged[kept++] = 1;
    }
    manifold->count = kept;
}

/// An edge of a hull's outline. It runs `along` a tangent, and rises along a normal.
typedef struct Ridge {
    Vec3 tip;         ///< Its end that is farthest toward the other hull.
    double low, high; ///< m, along the tangent
    double slope;
} Ridge;

/// Of the edges from the corner that is farthest along `way`, the most level one that keeps to that corner's z.
static Ridge find_ridge(const Solid *solid, Vec3 way, Vec3 normal, Vec3 tangent, double slop)
{
    const Part *part = solid->part;
    Vec3 tip = solid_to_world(solid, part->points[solid_support(solid, way)]);
    double run = 0, slope = INFINITY;
    for (int i = 0; i < part->count; i++) {
        Vec3 edge = vsub(solid_to_world(solid, part->points[i]), tip);
        double length = vdot(edge, tangent), rise = vdot(edge, normal);
        if (fabs(edge.z) <= slop && fabs(length) > slop && fabs(rise / length) < fabs(slope))
            run = length, slope = rise / length;
    }
    double at = vdot(tip, tangent);
    return (Ridge){tip, at + lesser(run, 0), at + greater(run, 0), slope};
}

static double height_at(const Ridge *ridge, Vec3 normal, Vec3 tangent, double along)
{
    return vdot(ridge->tip, normal) + ridge->slope * (along - vdot(ridge->tip, tangent));
}

bool manifold_from_ridges(const Solid *a, const Solid *b, double slop, Manifold *manifold)
{
    Vec3 normal = manifold->points[0].normal;
    double flat = sqrt(square(normal.x) + square(normal.y));
    if (!a->part->hull || !b->part->hull || lesser(fabs(normal.z), flat) < ASLANT) return false;
    normal = vec(normal.x / flat, normal.y / flat, 0);
    Vec3 tangent = vec(-normal.y, normal.x, 0);
    Ridge own = find_ridge(a, normal, normal, tangent, slop), its = find_ridge(b, vneg(normal), normal, tangent, slop);
    const double ends[] = {greater(own.low, its.low), lesser(own.high, its.high)};
    if (fabs(own.tip.z - its.tip.z) > slop || isinf(own.slope) || isinf(its.slope) || ends[0] > ends[1] + slop ||
        vdot(vsub(its.tip, own.tip), normal) < lesser(manifold->distance / flat, 0) - slop)
        return false;
    manifold->count = ends[1] > ends[0] + slop ? 2 : 1;
    manifold->distance = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        double under = height_at(&own, normal, tangent, ends[i]),
               gap = height_at(&its, normal, tangent, ends[i]) - under;
        Vec3 point = vmadd(vmadd(vec(0, 0, own.tip.z), tangent, ends[i]), normal, under + gap / 2);
        manifold->points[i] =
            (ManifoldPoint){gap, normal, point, fabs(own.slope) <= fabs(its.slope) ? NEAR_FACE_OF_A : NEAR_FACE_OF_B};
        manifold->distance = lesser(gap, manifold->distance);
    }
    return true;
}
