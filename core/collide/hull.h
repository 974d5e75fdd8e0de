// Convex polyhedra.
#pragma once

#include "math/inertia.h"

#define HULL_MAX_POINTS 256
#define HULL_MAX_FACES (2 * HULL_MAX_POINTS) // by Euler's formula
#define HULL_MAX_EDGES (3 * HULL_MAX_POINTS)

typedef struct Face {
    Vec3 normal;      ///< Outward.
    double offset;    ///< normal·x for x on the face
    int first, count; ///< Its corners in `corners`, anticlockwise from outside.
} Face;

typedef struct Edge {
    int tail, head;  ///< Points.
    int left, right; ///< Faces; the edge runs anticlockwise round the left one.
} Edge;

/// An edge as seen from one end: its other end, and the face on its left.
typedef struct Spoke {
    short point, face;
} Spoke;

typedef struct Hull {
    int point_count, face_count, edge_count;
    Vec3 *points;
    Face *faces;
    Edge *edges;
    int *corners;
    bool is_box;              ///< Its faces are +x, -x, +y and so on, and its points are as box_corner gives them.
    bool climbs;              ///< Its farthest point is found by following spokes, and not by trying every point.
    Spoke *spokes;            ///< Point by point. A prism has none.
    int *first_spoke;         ///< For each point, and one more for the end.
    unsigned char summits[8]; ///< Where to start a climb: the farthest point along each diagonal.
} Hull;

#define PRISM_SIDES 8

/// Two like faces with walls between, built without the heap.
typedef struct Prism {
    Hull hull;
    Vec3 points[2 * PRISM_SIDES];
    Face faces[2 + PRISM_SIDES];
    Edge edges[3 * PRISM_SIDES];
    int corners[6 * PRISM_SIDES];
} Prism;

typedef enum HullResult { HULL_OK, HULL_NO_MEMORY, HULL_FLAT, HULL_TOO_MANY } HullResult;

/// How a hull of uniform density is weighted.
typedef struct HullMass {
    Vec3 centre;
    Mat3 spread;         ///< m²: the mean of x·xᵀ about the centre
    double area, volume; ///< m², m³
} HullMass;

static inline Vec3 hull_corner(const Hull *hull, const Face *face, int k)
{
    return hull->points[hull->corners[face->first + (k < face->count ? k : 0)]];
}

/// In metres; negative under the face's plane.
static inline double height_above(const Face *face, Vec3 point)
{
    return vdot(face->normal, point) - face->offset;
}

/// Above the face that it is highest above: minus its depth if it is inside, and else no more than its distance.
static inline double height_above_hull(const Hull *hull, Vec3 point)
{
    double most = -INFINITY;
    for (int f = 0; f < hull->face_count; f++) most = greater(height_above(&hull->faces[f], point), most);
    return most;
}

static inline Vec3 box_corner(Vec3 half, int index)
{
    return vec(index & 1 ? half.x : -half.x, index & 2 ? half.y : -half.y, index & 4 ? half.z : -half.z);
}

/// The corners of each face of a box, anticlockwise from outside.
static const int box_faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};

/// Which eighth of space `way` is in, numbered as a box's corners are.
static inline int octant_of(Vec3 way)
{
    return (way.x > 0) + 2 * (way.y > 0) + 4 * (way.z > 0);
}

/// As hull_support, for any hull.
int hull_search(const Hull *hull, Vec3 way, int hint);

/// The index of the farthest point along `way`. `hint` is a point near that one, or -1.
static inline int hull_support(const Hull *hull, Vec3 way, int hint)
{
    return hull->is_box ? octant_of(way) : hull_search(hull, way, hint);
}

/// Of the faces at the farthest point along `way`, the one that faces most that way.
int hull_facing(const Hull *hull, Vec3 way);

/// Allocates a hull with these counts as one block, to be filled and then linked; free it with hull_free.
bool hull_allocate(Hull *hull, int points, int faces, int corners);
void hull_free(Hull *hull);

/// Works out the planes and the edges from the points and corners. False if the faces do not close up.
bool hull_link(Hull *hull);

bool hull_box(Hull *hull, Vec3 half);

/// The smallest hull that holds the points.
HullResult convex_hull(Hull *hull, const Vec3 *points, int count);

/// `top` is anticlockwise from above, and the skirt reaches down to the height `bottom`.
void hull_prism(Prism *prism, const Vec3 top[3], double bottom);

/// A flat convex outline, made `half` thick on each side of its plane.
void hull_slab(Prism *prism, const Vec3 *outline, int count, double half);

/// A copy, turned by `rot` and then moved by `pos`. False if memory runs out.
bool hull_copy(Hull *copy, const Hull *hull, Vec3 pos, Quat rot);

HullMass hull_mass(const Hull *hull);

/// Moves the hull by `offset`.
void hull_shift(Hull *hull, Vec3 offset);
