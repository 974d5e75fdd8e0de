// The points of one box's face that lie over another's, in the axes of that: x and y lie in it, and z is its normal.
// They are where each of the four edges begins and ends within the rectangle (Liang and Barsky), and those corners of
// the rectangle that are under the face.
#pragma once

#include "collide/box_pair.h"
#include "math/lanes.h"
#include "math/vecs.h"

enum { STARTS, ENDS, CORNERS, CANDIDATES };

/// A box's face: its middle, and the way from there to the middles of two sides.
typedef struct Rectangle {
    Vec3 middle, u, v;
} Rectangle;

/// The face of `solid` that meets one which has these axes about `origin`.
INLINE Rectangle incident_face(const Solid *solid, Vec3 origin, const Mat3 *axes)
{
    Vec3 down = vneg(mat_unapply(&solid->rot, axes->z));
    const double *halves = &solid->part->ends[7].x;
    int face = box_best_face(vabs(down), down), u = box_face_axes[face][0], v = box_face_axes[face][1];
    Vec3 middle = vmadd(vsub(solid->pos, origin), box_normal(&solid->rot, face), halves[face >> 1]);
    return (Rectangle){mat_unapply(axes, middle), vscale(mat_unapply(axes, box_axis(&solid->rot, u)), halves[u]),
                       vscale(mat_unapply(axes, box_axis(&solid->rot, v)), halves[v])};
}

INLINE Vecs points_on(const Rectangle *face, Lanes u, Lanes v)
{
    return (Vecs){face->middle.x + (u * face->u.x + v * face->v.x), face->middle.y + (u * face->u.y + v * face->v.y),
                  face->middle.z + (u * face->u.z + v * face->v.z)};
}

/// What is left of each edge, as fractions along it.
typedef struct Stretch {
    Lanes from, to;
    Mask lost;
} Stretch;

/// Cuts the edges to between -`half` and `half` on one axis, where an end is more than `slack` outside.
INLINE void cut_edges(Stretch *stretch, Lanes first, Lanes last, double half, double slack)
{
    Mask first_out = size(first) > half + slack, last_out = size(last) > half + slack;
    Lanes per_run = 1 / (last - first), sign = (Lanes)((Mask)(last - first) & INT64_MIN);
    Lanes ahead = (Lanes)((Mask)all(half) | (Mask)sign);
    stretch->lost |= first_out & last_out & (first * last > 0);
    stretch->from = most((Lanes)(first_out & (Mask)((-ahead - first) * per_run)), stretch->from);
    stretch->to = least(choose(last_out, most((ahead - first) * per_run, all(0)), all(1)), stretch->to);
}

/// Returns a bit for each lane of the candidates that is a point of the overlap.
INLINE unsigned find_candidates(const Rectangle *face, double half_x, double half_y, double slack,
                                Vecs points[CANDIDATES])
{
    const Lanes across = {-1, 1, 1, -1}, up = {-1, -1, 1, 1};
    Vecs first = points_on(face, across, up), last = points_on(face, -up, across);
    Vecs run = {last.x - first.x, last.y - first.y, last.z - first.z};
    Stretch stretch = {all(0), all(1)};
    cut_edges(&stretch, first.x, last.x, half_x, slack);
    cut_edges(&stretch, first.y, last.y, half_y, slack);
    points[STARTS] = sums(first, scaled(run, stretch.from));
    points[ENDS] = sums(first, scaled(run, stretch.to));
    Mask starts = ~stretch.lost & (stretch.from <= stretch.to) & (stretch.from < 1),
         ends = starts & (stretch.from < stretch.to) & (stretch.to < 1);

    Lanes x = across * half_x - face->middle.x, y = up * half_y - face->middle.y;
    double per_area = 1 / (face->u.x * face->v.y - face->u.y * face->v.x);
    Lanes u = (x * face->v.y - y * face->v.x) * per_area, v = (y * face->u.x - x * face->u.y) * per_area;
    points[CORNERS] = (Vecs){across * half_x, up * half_y, points_on(face, u, v).z};
    Mask corners = most(size(u), size(v)) <= 1 + 1e-12;
    return LANES_BITS(starts) << 4 * STARTS | LANES_BITS(ends) << 4 * ENDS | LANES_BITS(corners) << 4 * CORNERS;
}

/// A bit for each candidate that is within `spacing` of a place.
INLINE unsigned candidates_near(const Vecs points[CANDIDATES], double x, double y, double spacing)
{
    unsigned near = 0;
    UNROLLED (int i = 0; i < CANDIDATES; i++) {
        Mask close = (size(points[i].x - x) <= spacing) & (size(points[i].y - y) <= spacing);
        near |= LANES_BITS(close) << 4 * i;
    }
    return near;
}

/// How long, in seconds, the chosen points on `b` stay within these half sizes on the face of `a`.
INLINE double time_over_rectangle(const Solid *a, const Solid *b, const Mat3 *axes, double half_x, double half_y,
                                  const Vecs points[CANDIDATES], unsigned chosen)
{
    Vec3 slide = mat_unapply(axes, vsub(solid_velocity(b, a->pos), a->vel)),
         spin = mat_unapply(axes, vsub(b->spin, a->spin));
    Lanes lasts = all(INFINITY);
    UNROLLED (int i = 0; i < CANDIDATES; i++) {
        const Vecs *point = &points[i];
        Lanes x = slide.x + (spin.y * point->z - spin.z * point->y),
              y = slide.y + (spin.z * point->x - spin.x * point->z);
        Lanes times = least((half_x - (Lanes)((Mask)point->x ^ ((Mask)x & INT64_MIN))) / size(x),
                            (half_y - (Lanes)((Mask)point->y ^ ((Mask)y & INT64_MIN))) / size(y));
        Mask counts = (((Mask){1, 2, 4, 8} << 4 * i) & chosen) != 0;
        lasts = choose(counts & (times < lasts), times, lasts);
    }
    return lesser(lesser(lasts[0], lasts[1]), lesser(lasts[2], lasts[3]));
}

LANES_TARGET static bool clip_boxes(const FaceContact *contact, const Solid *a, const Solid *b, Manifold *manifold)
{
    const double *halves = &a->part->ends[7].x;
    int x = box_face_axes[contact->face][0], y = box_face_axes[contact->face][1];
    Mat3 axes = {box_axis(&a->rot, x), box_axis(&a->rot, y), box_normal(&a->rot, contact->face)};
    Rectangle face = incident_face(b, a->pos, &axes);
    Vecs points[CANDIDATES];
    unsigned chosen = find_candidates(&face, halves[x], halves[y], contact->slop / 16, points), left = chosen;

    int count = manifold->count;
    for (int i = 0; i < count; i++) {
        Vec3 arm = vsub(manifold->points[i].point, a->pos);
        left &= ~candidates_near(points, vdot(arm, axes.x), vdot(arm, axes.y), contact->spacing);
    }
    double level = halves[contact->face >> 1], nearest = manifold->distance;
    Vec3 normal = vscale(axes.z, contact->flip ? -1 : 1);
    for (; left; count++) {
        if (count == MANIFOLD_POINTS - 1) return false;
        int k = __builtin_ctz(left);
        Vec3 own = {points[k / 4].x[k % 4], points[k / 4].y[k % 4], points[k / 4].z[k % 4]};
        left &= (left - 1) & ~candidates_near(points, own.x, own.y, contact->spacing);
        double distance = own.z - level;
        manifold->points[count] =
            (ManifoldPoint){distance, normal, vadd(a->pos, mat_apply(&axes, vec(own.x, own.y, level + distance / 2))),
                            contact->flip ? NEAR_FACE_OF_B : NEAR_FACE_OF_A};
        nearest = lesser(nearest, distance);
    }
    manifold->count = count;
    manifold->distance = nearest;
    if (!manifold->is_timed) return true;
    double spare = overrun(a, b);
    manifold->lasts =
        lesser(manifold->lasts, time_over_rectangle(a, b, &axes, halves[x] + spare, halves[y] + spare, points, chosen));
    return true;
}
