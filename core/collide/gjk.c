// The differences q - p, for p in one core and q in the other, fill a convex set whose distance from the origin is
// that between the cores. A simplex of its corners creeps toward the origin, one farthest corner at a time.
#include "collide/gjk.h"

#define MOST_ROUNDS 24   // a search seldom takes ten; stopping early costs only sharpness
#define NEAR_ENOUGH 1e-2 // witnesses this close, as a share of the smaller part's size, are as useful as the nearest
#define CONVERGED 1e-6   // the share of the distance that a round must promise to gain

/// A corner of the set of differences, in a's axes, and the points of the cores that give it.
typedef struct Corner {
    Vec3 at;
    int of_a, of_b;
} Corner;

/// A point of a simplex: its weight at each of up to four corners. The first corner is the newest.
typedef struct Blend {
    Vec3 at;
    double weights[4];
} Blend;

typedef struct Simplex {
    int count;
    Corner corners[4];
    Blend nearest;
} Simplex;

static inline Blend nearer(Blend a, Blend b)
{
    return vdot(b.at, b.at) < vdot(a.at, a.at) ? b : a;
}

// Each of the next three finds the point nearest the origin on the newest corner and those named. That point
// cannot lie on the older corners alone, or the search would have ended.

static inline Blend nearest_on_side(const Corner *corners, int i)
{
    Vec3 side = vsub(corners[i].at, corners[0].at);
    double along = -vdot(corners[0].at, side), share = along > 0 ? lesser(along / vdot(side, side), 1) : 0;
    Blend blend = {vmadd(corners[0].at, side, share), {1 - share}};
    blend.weights[i] = share;
    return blend;
}

static Blend nearest_on_triangle(const Corner *corners, int i, int j)
{
    Vec3 tip = corners[0].at, u = vsub(corners[i].at, tip), v = vsub(corners[j].at, tip), normal = vcross(u, v);
    Vec3 lever = vcross(normal, tip);
    double whole = vdot(normal, normal), at_i = -vdot(lever, v), at_j = vdot(lever, u);
    if (!(at_i > 0 && at_j > 0 && at_i + at_j < whole))
        return nearer(nearest_on_side(corners, i), nearest_on_side(corners, j));
    at_i /= whole;
    at_j /= whole;
    Blend blend = {vmadd(vmadd(tip, u, at_i), v, at_j), {1 - at_i - at_j}};
    blend.weights[i] = at_i;
    blend.weights[j] = at_j;
    return blend;
}

static Blend nearest_on_tetrahedron(const Corner *corners)
{
    Vec3 tip = corners[0].at, u = vsub(corners[1].at, tip), v = vsub(corners[2].at, tip), w = vsub(corners[3].at, tip);
    Mat3 normals = {vcross(v, w), vcross(w, u), vcross(u, v)};
    Vec3 shares = vdiv(mat_unapply(&normals, tip), -vdot(u, normals.x));
    double rest = 1 - shares.x - shares.y - shares.z;
    if (vleast(shares) > 0 && rest > 0) return (Blend){VEC_ZERO, {rest, shares.x, shares.y, shares.z}};
    Blend best = {tip, {1}};
    if (!(shares.x > 0)) best = nearer(best, nearest_on_triangle(corners, 2, 3));
    if (!(shares.y > 0)) best = nearer(best, nearest_on_triangle(corners, 1, 3));
    if (!(shares.z > 0)) best = nearer(best, nearest_on_triangle(corners, 1, 2));
    return best;
}

/// Adds a corner and drops those that no longer matter. False, with nothing changed, if it brings the origin no nearer.
static bool simplex_grow(Simplex *simplex, Corner newest)
{
    const Corner corners[] = {newest, simplex->corners[0], simplex->corners[1], simplex->corners[2]};
    Blend blend = simplex->count == 0   ? (Blend){newest.at, {1}}
                  : simplex->count == 1 ? nearest_on_side(corners, 1)
                  : simplex->count == 2 ? nearest_on_triangle(corners, 1, 2)
                                        : nearest_on_tetrahedron(corners);
    if (simplex->count > 0 && !(vdot(blend.at, blend.at) < vdot(simplex->nearest.at, simplex->nearest.at)))
        return false;
    simplex->nearest.at = blend.at;
    simplex->count = 0;
    for (int i = 0; i < 4; i++) {
        simplex->corners[simplex->count] = corners[i];
        simplex->nearest.weights[simplex->count] = blend.weights[i];
        simplex->count += blend.weights[i] > 0;
    }
    return true;
}

/// Stops as soon as the cores are seen to be more than `far` apart, or no more than `near`. Returns a distance that
/// they are apart at least, which is `far` in the first case and 0 in the second.
static double search(const Part *a, const Part *b, const Placement *b_in_a, double near, double far, Simplex *simplex)
{
    Vec3 way = vsub(placement_apply(b_in_a, b->centre), a->centre);
    Corner corner = {.of_a = -1, .of_b = -1};
    for (int round = 0; round < MOST_ROUNDS && simplex->count < 4; round++) {
        corner.of_a = part_support(a, way, corner.of_a);
        corner.of_b = part_support(b, vneg(mat_unapply(&b_in_a->turn, way)), corner.of_b);
        corner.at = vsub(placement_apply(b_in_a, b->points[corner.of_b]), a->points[corner.of_a]);
        double along = vdot(corner.at, way), length = vdot(way, way);
        if (along > 0 && along * along > far * far * length) return far;
        if (round > 0 && along >= (1 - CONVERGED) * length) return along / sqrt(length);
        if (!simplex_grow(simplex, corner)) break;
        way = simplex->nearest.at;
        if (vdot(way, way) <= near * near) break;
    }
    return 0;
}

Witnesses gjk_witnesses(const Part *a, const Part *b, const Placement *b_in_a)
{
    Simplex simplex = {0};
    search(a, b, b_in_a, NEAR_ENOUGH * lesser(a->bounding_radius, b->bounding_radius), INFINITY, &simplex);
    Witnesses witnesses = {0};
    for (int i = 0; i < simplex.count; i++) {
        witnesses.on_a = vmadd(witnesses.on_a, a->points[simplex.corners[i].of_a], simplex.nearest.weights[i]);
        witnesses.on_b = vmadd(witnesses.on_b, b->points[simplex.corners[i].of_b], simplex.nearest.weights[i]);
    }
    return witnesses;
}

double gjk_least_distance(const Part *a, const Part *b, const Placement *b_in_a, double near, double far)
{
    Simplex simplex = {0};
    return search(a, b, b_in_a, near, far, &simplex);
}
