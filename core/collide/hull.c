#include "collide/hull.h"

#include <stdlib.h>
#include <string.h>

#define FEWEST_TO_CLIMB 17 // points; with fewer, trying them all is as quick
#define CLEAR_CORNER 1e-6  // the least area at a face's corner, over the hull's size squared, that no rounding can hide

bool hull_allocate(Hull *hull, int points, int faces, int corners)
{
    *hull = (Hull){.point_count = points, .face_count = faces, .edge_count = corners / 2};
    hull->points = calloc(1, (size_t)points * sizeof(Vec3) + (size_t)faces * sizeof(Face) +
                                 (size_t)hull->edge_count * sizeof(Edge) +
                                 (size_t)corners * (sizeof(int) + sizeof(Spoke)) + ((size_t)points + 1) * sizeof(int));
    if (!hull->points) return false;
    hull->faces = (Face *)(hull->points + points);
    hull->edges = (Edge *)(hull->faces + faces);
    hull->corners = (int *)(hull->edges + hull->edge_count);
    hull->first_spoke = hull->corners + corners;
    hull->spokes = (Spoke *)(hull->first_spoke + points + 1);
    return true;
}

void hull_free(Hull *hull)
{
    free(hull->points);
    *hull = (Hull){0};
}

/// On a convex hull, a point with no higher neighbour is the highest.
static int climb(const Hull *hull, Vec3 way, int best)
{
    double farthest = vdot(hull->points[best], way);
    for (int from = -1; from != best;) {
        from = best;
        for (int s = hull->first_spoke[from]; s < hull->first_spoke[from + 1]; s++) {
            int point = hull->spokes[s].point;
            double along = vdot(hull->points[point], way);
            best = along > farthest ? point : best;
            farthest = greater(along, farthest);
        }
    }
    return best;
}

int hull_search(const Hull *hull, Vec3 way, int hint)
{
    if (hull->climbs) return climb(hull, way, hint < 0 ? hull->summits[octant_of(way)] : hint);
    int best = 0;
    double farthest = vdot(hull->points[0], way);
    for (int i = 1; i < hull->point_count; i++) {
        double along = vdot(hull->points[i], way);
        best = along > farthest ? i : best;
        farthest = greater(along, farthest);
    }
    return best;
}

static bool face_has_corner(const Hull *hull, const Face *face, int point)
{
    for (int k = 0; k < face->count; k++)
        if (hull->corners[face->first + k] == point) return true;
    return false;
}

int hull_facing(const Hull *hull, Vec3 way)
{
    int corner = hull_support(hull, way, -1), best = 0;
    int count = hull->spokes ? hull->first_spoke[corner + 1] - hull->first_spoke[corner] : hull->face_count;
    double most = -INFINITY;
    for (int i = 0; i < count; i++) {
        int f = hull->spokes ? hull->spokes[hull->first_spoke[corner] + i].face : i;
        if (!hull->spokes && !face_has_corner(hull, &hull->faces[f], corner)) continue;
        double alignment = vdot(hull->faces[f].normal, way);
        best = alignment > most ? f : best;
        most = greater(alignment, most);
    }
    return best;
}

/// A climb could stall at a corner that is all but straight, or at an edge of all but no length.
static bool has_clear_corners(const Hull *hull)
{
    double size = 0;
    for (int i = 1; i < hull->point_count; i++) size = greater(size, vdistance(hull->points[i], hull->points[0]));
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        for (int k = 0; k < face->count; k++) {
            Vec3 corner = hull_corner(hull, face, k), before = hull_corner(hull, face, (k ? k : face->count) - 1);
            Vec3 turn = vcross(vsub(corner, before), vsub(hull_corner(hull, face, k + 1), corner));
            if (!(vdot(turn, face->normal) > CLEAR_CORNER * size * size)) return false;
        }
    return true;
}

static void find_spokes(Hull *hull)
{
    int count = 0;
    for (int i = 0; i < hull->point_count; i++) {
        for (int f = 0; f < hull->face_count; f++) {
            const int *corners = hull->corners + hull->faces[f].first, sides = hull->faces[f].count;
            for (int k = 0; k < sides; k++)
                if (corners[k] == i) hull->spokes[count++] = (Spoke){(short)corners[(k + 1) % sides], (short)f};
        }
        hull->first_spoke[i + 1] = count;
    }
    hull->climbs = hull->point_count >= FEWEST_TO_CLIMB && has_clear_corners(hull);
    for (int i = 0; hull->climbs && i < 8; i++)
        hull->summits[i] = (unsigned char)climb(hull, vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), 0);
}

static void find_planes(Hull *hull)
{
    for (int f = 0; f < hull->face_count; f++) {
        Face *face = &hull->faces[f];
        Vec3 origin = hull_corner(hull, face, 0), twice_area = VEC_ZERO;
        for (int k = 2; k < face->count; k++)
            twice_area = vadd(twice_area, vcross(vsub(hull_corner(hull, face, k - 1), origin),
                                                 vsub(hull_corner(hull, face, k), origin)));
        face->normal = vunit(twice_area);
        face->offset = vdot(face->normal, origin);
    }
}

bool hull_link(Hull *hull)
{
    find_planes(hull);
    int count = 0, closed = 0;
    for (int f = 0; f < hull->face_count; f++) {
        const Face *face = &hull->faces[f];
        for (int k = 0; k < face->count; k++) {
            int tail = hull->corners[face->first + k], head = hull->corners[face->first + (k + 1) % face->count], e = 0;
            while (e < count && (hull->edges[e].tail != head || hull->edges[e].head != tail)) e++;
            if (e < count) {
                hull->edges[e].right = f;
                closed++;
            } else if (count < hull->edge_count) {
                hull->edges[count++] = (Edge){tail, head, f, f};
            }
        }
    }
    if (closed != hull->edge_count) return false;
    find_spokes(hull);
    return true;
}

bool hull_box(Hull *hull, Vec3 half)
{
    if (!hull_allocate(hull, 8, 6, 24)) return false;
    for (int i = 0; i < 8; i++) hull->points[i] = box_corner(half, i);
    for (int f = 0; f < 6; f++) hull->faces[f] = (Face){.first = 4 * f, .count = 4};
    memcpy(hull->corners, box_faces, sizeof box_faces);
    hull->is_box = true;
    return hull_link(hull);
}

/// Its points are the top's, anticlockwise from outside, and then those under them. Its faces are the top, the bottom
/// and the walls.
static void link_prism(Prism *prism, int n)
{
    prism->hull = (Hull){2 * n, 2 + n, 3 * n, prism->points, prism->faces, prism->edges, prism->corners};
    for (int side = 0; side < 2; side++) prism->faces[side].first = side * n, prism->faces[side].count = n;
    for (int i = 0; i < n; i++) {
        int next = i + 1 < n ? i + 1 : 0, first = 2 * n + 4 * i, *wall = prism->corners + first;
        prism->faces[2 + i].first = first, prism->faces[2 + i].count = 4;
        prism->corners[i] = i;
        prism->corners[n + i] = 2 * n - 1 - i;
        wall[0] = i, wall[1] = i + n, wall[2] = next + n, wall[3] = next;
        prism->edges[i] = (Edge){i, next, 0, 2 + i};
        prism->edges[i + n] = (Edge){i + n, next + n, 2 + i, 1};
        prism->edges[i + 2 * n] = (Edge){next + n, next, 2 + i, 2 + next};
    }
}

void hull_prism(Prism *prism, const Vec3 top[3], double bottom)
{
    link_prism(prism, 3);
    for (int i = 0; i < 3; i++) {
        prism->points[i] = top[i];
        prism->points[i + 3] = vec(top[i].x, bottom, top[i].z);
    }
    find_planes(&prism->hull);
}

// The walls may be too thin to give their own planes.
void hull_slab(Prism *prism, const Vec3 *outline, int count, double half)
{
    link_prism(prism, count);
    Vec3 normal = vunit(vcross(vsub(outline[1], outline[0]), vsub(outline[2], outline[1])));
    for (int i = 0; i < count; i++) {
        prism->points[i] = vmadd(outline[i], normal, half);
        prism->points[i + count] = vmadd(outline[i], normal, -half);
        Face *wall = &prism->faces[2 + i];
        wall->normal = vunit(vcross(vsub(outline[i + 1 < count ? i + 1 : 0], outline[i]), normal));
        wall->offset = vdot(wall->normal, outline[i]);
    }
    for (int side = 0; side < 2; side++) {
        prism->faces[side].normal = side ? vneg(normal) : normal;
        prism->faces[side].offset = vdot(prism->faces[side].normal, outline[0]) + half;
    }
}

bool hull_copy(Hull *copy, const Hull *hull, Vec3 pos, Quat rot)
{
    if (!hull_allocate(copy, hull->point_count, hull->face_count, 2 * hull->edge_count)) return false;
    for (int i = 0; i < hull->point_count; i++) copy->points[i] = vadd(pos, rotate(rot, hull->points[i]));
    memcpy(copy->faces, hull->faces, (size_t)hull->face_count * sizeof(Face));
    memcpy(copy->corners, hull->corners, 2 * (size_t)hull->edge_count * sizeof(int));
    hull_link(copy);
    return true;
}

// A fan of tetrahedra from one corner. For one with corners 0, a, b, c and s = a + b + c,
// the integral of x·xᵀ is volume · (a·aᵀ + b·bᵀ + c·cᵀ + s·sᵀ) / 20.
HullMass hull_mass(const Hull *hull)
{
    Vec3 origin = hull->points[0], moment = VEC_ZERO;
    Mat3 spread = {0};
    double volume = 0, area = 0;
    for (int f = 0; f < hull->face_count; f++) {
        const Face *face = &hull->faces[f];
        for (int k = 2; k < face->count; k++) {
            Vec3 a = vsub(hull_corner(hull, face, 0), origin), b = vsub(hull_corner(hull, face, k - 1), origin);
            Vec3 c = vsub(hull_corner(hull, face, k), origin), terms[] = {a, b, c, vadd(vadd(a, b), c)};
            double part = vdot(a, vcross(b, c)) / 6;
            volume += part;
            area += vlength(vcross(vsub(b, a), vsub(c, a))) / 2;
            moment = vmadd(moment, terms[3], part / 4);
            for (int i = 0; i < 4; i++) mat_add_outer(&spread, terms[i], part / 20);
        }
    }
    Vec3 centre = vdiv(moment, volume);
    mat_add_outer(&spread, centre, -volume);
    spread = (Mat3){vdiv(spread.x, volume), vdiv(spread.y, volume), vdiv(spread.z, volume)};
    return (HullMass){vadd(origin, centre), spread, area, volume};
}

void hull_shift(Hull *hull, Vec3 offset)
{
    for (int i = 0; i < hull->point_count; i++) hull->points[i] = vadd(hull->points[i], offset);
    find_planes(hull);
}
