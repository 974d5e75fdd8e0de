// The signed distance between two parts.
#pragma once

#include "collide/motion.h"

/// A part in the world, at one instant.
typedef struct Solid {
    const Part *part;
    Vec3 pos;
    Mat3 rot;
    Vec3 vel, spin;
} Solid;

/// What fixes the direction of a gap.
typedef enum Nearest {
    NEAR_FACE_OF_A,
    NEAR_FACE_OF_B,
    NEAR_LINES, ///< An edge or a point of each.
} Nearest;

typedef struct Separation {
    double distance; ///< m; negative if they overlap
    Vec3 normal;     ///< From a toward b.
    Vec3 point;      ///< Halfway across.
    Nearest nearest;
    int face;
    Vec3 line_a, line_b; ///< NEAR_LINES: the edges' unit directions, or zero for a point.
} Separation;

/// Where one solid is, and how it is turned, in the axes of another.
typedef struct Placement {
    Mat3 turn;
    Vec3 shift;
} Placement;

/// In place, since a copy would have to wait for the stores that made the original.
static inline void solid_place(Solid *restrict solid, const Part *part, const State *restrict state)
{
    solid->part = part;
    solid->pos = state->pos;
    solid->rot = quat_matrix(state->rot);
    solid->vel = state->vel;
    solid->spin = state->spin;
}

static inline Solid solid_make(const Part *part, const State *state)
{
    Solid solid;
    solid_place(&solid, part, state);
    return solid;
}

static inline Vec3 solid_to_world(const Solid *solid, Vec3 own)
{
    return vadd(solid->pos, mat_apply(&solid->rot, own));
}
static inline Vec3 solid_centre(const Solid *solid)
{
    return vzero(solid->part->centre) ? solid->pos : solid_to_world(solid, solid->part->centre);
}
static inline Vec3 solid_from_world(const Solid *solid, Vec3 point)
{
    return mat_unapply(&solid->rot, vsub(point, solid->pos));
}
static inline Vec3 solid_velocity(const Solid *solid, Vec3 point)
{
    return vadd(solid->vel, vcross(solid->spin, vsub(point, solid->pos)));
}

/// Of `b` in the axes of `a`.
static inline Placement placement_between(const Solid *a, const Solid *b)
{
    return (Placement){{mat_unapply(&a->rot, b->rot.x), mat_unapply(&a->rot, b->rot.y), mat_unapply(&a->rot, b->rot.z)},
                       solid_from_world(a, b->pos)};
}
static inline Placement placement_inverse(const Placement *placement)
{
    const Mat3 *m = &placement->turn;
    return (Placement){{{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}},
                       vneg(mat_unapply(m, placement->shift))};
}
static inline Vec3 placement_apply(const Placement *placement, Vec3 own)
{
    return vadd(placement->shift, mat_apply(&placement->turn, own));
}

static inline Vec3 box_half(const Part *box)
{
    return box->ends[7];
}

/// The index of the core's farthest point along `way`, in its own axes. `hint` is a point near that one, or -1.
static inline int part_support(const Part *part, Vec3 way, int hint)
{
    if (part->is_box) return octant_of(way);
    if (part->hull) return hull_support(part->hull, way, hint);
    return part->count > 1 && vdot(part->points[1], way) > vdot(part->points[0], way);
}

static inline Vec3 part_axis(const Part *cylinder)
{
    return vunit(vsub(cylinder->ends[1], cylinder->ends[0]));
}

/// The core's farthest point along `way`, in its own axes. A cylinder's is on its rim, and not among its points.
static inline Vec3 part_farthest(const Part *part, Vec3 way)
{
    Vec3 point = part->points[part_support(part, way, -1)];
    if (part->form != FORM_CYLINDER) return point;
    Vec3 axis = part_axis(part), out = vcross(axis, vcross(way, axis));
    return vdot(out, out) > 1e-28 * vdot(way, way) ? vmadd(point, vunit(vreject(out, axis)), part->ring) : point;
}

/// The plane of a face of a hull, of an end of a cylinder, or of the ground.
static inline Face part_face(const Part *part, int face)
{
    if (part->hull) return part->hull->faces[face];
    if (part->form != FORM_CYLINDER) return (Face){VEC_UP};
    Vec3 normal = vscale(part_axis(part), face ? -1 : 1);
    return (Face){normal, vdot(normal, part->ends[!face])};
}

/// The index of the core's farthest point along `way`, which is in the world's axes.
int solid_support(const Solid *solid, Vec3 way);

/// No more than the distance between parts that are apart, and not above 0 for others. It is far cheaper than their
/// gap, and takes only as much trouble as is needed to exceed `enough` >= 0 metres. It may give up on parts that are
/// nearer than `useless`.
double least_distance(const Solid *a, const Solid *b, double useless, double enough);

/// True only if the parts are certainly more than that far apart, and false for few that are.
static inline bool separated_by(const Solid *a, const Solid *b, double distance)
{
    return least_distance(a, b, distance, distance) > distance;
}

/// Exact when the parts touch or overlap, and whenever one is round. Two hulls that are apart get the
/// widest gap along a face's normal or across two edges, which is never more than their distance.
Separation separation_between(const Solid *a, const Solid *b);

/// As separation_between, but two hulls get the gap from a face unless edges beat it by `margin`.
Separation separation_favouring_faces(const Solid *a, const Solid *b, double margin);

/// The gap from face `face` of `a` to the deepest point of `b`.
Separation separation_from_face(const Solid *a, int face, const Solid *b);

/// For a ray's tip `b` on a hull `a`: of the faces within `margin` of it, the gap from the one that it meets most
/// squarely. On an edge, the widest gap may be from a face that the ray only runs along.
Separation separation_facing_ray(const Solid *a, const Solid *b, Separation widest, double margin);

/// The gap between two points of the cores.
Separation separation_across(const Solid *a, Vec3 on_a, const Solid *b, Vec3 on_b, Vec3 fallback);

/// The same gap, with a and b exchanged.
static inline Separation separation_flip(Separation gap)
{
    Nearest nearest = gap.nearest == NEAR_LINES       ? NEAR_LINES
                      : gap.nearest == NEAR_FACE_OF_A ? NEAR_FACE_OF_B
                                                      : NEAR_FACE_OF_A;
    return (Separation){gap.distance, vneg(gap.normal), gap.point, nearest, gap.face, gap.line_b, gap.line_a};
}

/// The points of segments p and q that are closest together, as fractions along each.
void closest_fractions(const Vec3 p[2], const Vec3 q[2], double *along_p, double *along_q);
