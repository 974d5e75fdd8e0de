#include "collide/distance.h"

#include "collide/cylinder.h"
#include "collide/features.h"

int solid_support(const Solid *solid, Vec3 way)
{
    return part_support(solid->part, mat_unapply(&solid->rot, way), -1);
}

Separation separation_across(const Solid *a, Vec3 on_a, const Solid *b, Vec3 on_b, Vec3 fallback)
{
    return across_points(a, on_a, b, on_b, fallback);
}

Separation separation_from_face(const Solid *a, int face, const Solid *b)
{
    Face plane = part_face(a->part, face);
    Vec3 normal = a->part->form == FORM_PLANE ? a->rot.y : mat_apply(&a->rot, plane.normal), deepest = b->pos;
    if (b->part->form != FORM_POINT)
        deepest = solid_to_world(b, part_farthest(b->part, mat_unapply(&b->rot, vneg(normal))));
    double apart = vdot(normal, vsub(deepest, a->pos)) - plane.offset;
    Separation gap = separation_along(a, b, normal, apart, deepest, NEAR_FACE_OF_A);
    gap.face = face;
    return gap;
}

Separation separation_facing_ray(const Solid *a, const Solid *b, Separation widest, double margin)
{
    double least = INFINITY;
    for (int f = 0; a->part->hull && f < a->part->hull->face_count; f++) {
        Separation gap = separation_from_face(a, f, b);
        if (gap.distance < -margin || vdot(gap.normal, b->vel) >= least) continue;
        least = vdot(gap.normal, b->vel);
        widest = gap;
    }
    return widest;
}

void closest_fractions(const Vec3 p[2], const Vec3 q[2], double *along_p, double *along_q)
{
    Vec3 u = vsub(p[1], p[0]), v = vsub(q[1], q[0]), w = vsub(q[0], p[0]), n = vcross(u, v);
    double uu = vdot(u, u), vv = vdot(v, v), nn = vdot(n, n);
    double s = nn > 1e-24 * uu * vv ? clamp(vdot(vcross(w, v), n) / nn, 0, 1) : 0.5;
    double free = vv > 0 ? vdot(vsub(vscale(u, s), w), v) / vv : 0, t = clamp(free, 0, 1);
    if (t != free || vv == 0) s = uu > 0 ? clamp(vdot(vmadd(w, v, t), u) / uu, 0, 1) : 0;
    *along_p = s;
    *along_q = t;
}

static Vec3 line_at(const Vec3 ends[2], double along)
{
    return along > 0 && along < 1 ? vunit(vsub(ends[1], ends[0])) : VEC_ZERO;
}

/// Between two segments of the cores, given in the world's axes; either may have no length. If they meet, the normal
/// is `fallback` or, if that is NULL, square to both.
static Separation between_segments(const Solid *a, const Vec3 p[2], const Solid *b, const Vec3 q[2],
                                   const Vec3 *fallback)
{
    double s, t;
    closest_fractions(p, q, &s, &t);
    Vec3 on_a = vlerp(p[0], p[1], s), on_b = vlerp(q[0], q[1], t), axis = vsub(p[1], p[0]), normal = VEC_UP;
    if (!are_distinct(on_a, on_b))
        normal =
            fallback ? *fallback : vunit_or(vcross(axis, vsub(q[1], q[0])), vperpendicular(vunit_or(axis, VEC_UP)));
    Separation gap = across_points(a, on_a, b, on_b, normal);
    gap.line_a = line_at(p, s);
    gap.line_b = line_at(q, t);
    return gap;
}

static Separation from_segment(const Solid *a, const Solid *b)
{
    Vec3 p[] = {solid_to_world(a, a->part->ends[0]), solid_to_world(a, a->part->ends[1])};
    Vec3 q[] = {solid_to_world(b, b->part->ends[0]), solid_to_world(b, b->part->ends[1])};
    return between_segments(a, p, b, q, NULL);
}

static Separation from_ring(const Solid *a, const Solid *b)
{
    Vec3 own = solid_from_world(a, b->pos), outward = vunit_or(vec(own.x, 0, own.z), vec(1, 0, 0));
    Separation gap = separation_across(a, solid_to_world(a, vscale(outward, a->part->ring)), b, b->pos, a->rot.y);
    gap.line_a = mat_apply(&a->rot, vcross(VEC_UP, outward));
    return gap;
}

static bool lies_over(const Hull *hull, const Face *face, Vec3 point)
{
    for (int k = 0; k < face->count; k++) {
        Vec3 corner = hull_corner(hull, face, k), side = vsub(hull_corner(hull, face, k + 1), corner);
        if (vdot(vcross(side, face->normal), vsub(point, corner)) > 0) return false;
    }
    return true;
}

Separation separation_across_edges(const Solid *a, const Edge *edge, const Solid *b, const Vec3 q[2], Vec3 normal,
                                   double apart)
{
    Vec3 p[2];
    edge_in_world(a, edge, p);
    double s, t;
    closest_fractions(p, q, &s, &t);
    Separation gap = separation_along(a, b, mat_apply(&a->rot, normal), apart, vlerp(q[0], q[1], t), NEAR_LINES);
    gap.line_a = vunit(vsub(p[1], p[0]));
    gap.line_b = vunit(vsub(q[1], q[0]));
    return gap;
}

/// The edge nearest to a segment so far, and the shortest step from it to the segment.
typedef struct NearEdge {
    const Edge *edge;
    Vec3 across;
    double squared; ///< m²
} NearEdge;

static void try_edge(NearEdge *best, const Hull *hull, const Edge *edge, const Vec3 own[2])
{
    Vec3 p[] = {hull->points[edge->tail], hull->points[edge->head]};
    double s, t;
    closest_fractions(p, own, &s, &t);
    Vec3 across = vsub(vlerp(own[0], own[1], t), vlerp(p[0], p[1], s));
    double squared = vdot(across, across);
    if (squared < best->squared || (squared == best->squared && edge < best->edge))
        *best = (NearEdge){edge, across, squared};
}

/// Of the edges nearest to a segment or point outside the hull, the first. Those of `face` are the likeliest.
static const Edge *nearest_edge(const Part *part, int face, const Vec3 own[2])
{
    const Hull *hull = part->hull;
    const Edge *end = hull->edges + hull->edge_count;
    NearEdge best = {hull->edges, VEC_ZERO, INFINITY};
    for (const Edge *edge = hull->edges; edge < end; edge++)
        if (edge->left == face || edge->right == face) try_edge(&best, hull, edge, own);

    // A nearer edge must come at least as far toward the segment, along the step from this one.
    Vec3 way = best.across;
    double level = lesser(vdot(way, own[0]), vdot(way, own[1])) - best.squared -
                   1e-13 * (best.squared + square(part->bounding_radius));
    bool reaches[HULL_MAX_POINTS];
    for (int i = 0; i < hull->point_count; i++) reaches[i] = vdot(way, hull->points[i]) >= level;
    for (const Edge *edge = hull->edges; edge < end; edge++)
        if ((reaches[edge->tail] | reaches[edge->head]) && edge->left != face && edge->right != face)
            try_edge(&best, hull, edge, own);
    return best.edge;
}

static Separation from_hull_to_round(const Solid *a, const Solid *b)
{
    const Hull *hull = a->part->hull;
    Vec3 q[] = {solid_to_world(b, b->part->ends[0]), solid_to_world(b, b->part->ends[1])};
    Vec3 own[] = {solid_from_world(a, q[0]), solid_from_world(a, q[1])}, along = vsub(own[1], own[0]);
    double apart = -INFINITY;
    int face = 0;
    for (int f = 0; f < hull->face_count; f++) {
        double height = lesser(height_above(&hull->faces[f], own[0]), height_above(&hull->faces[f], own[1]));
        face = height > apart ? f : face;
        apart = greater(height, apart);
    }
    Separation gap = separation_from_face(a, face, b);
    if (apart > 0 && lies_over(hull, &hull->faces[face], solid_from_world(a, gap.point))) return gap;

    const Edge *crossed = NULL;
    Vec3 normal = VEC_ZERO;
    for (const Edge *edge = hull->edges; apart <= 0 && !vzero(along) && edge < hull->edges + hull->edge_count; edge++) {
        if (vdot(hull->faces[edge->left].normal, along) * vdot(hull->faces[edge->right].normal, along) >= 0) continue;
        Vec3 axis = edge_axis(hull, edge, along);
        double across = vdot(axis, vsub(own[0], hull->points[edge->tail]));
        if (vzero(axis) || across <= apart) continue;
        apart = across;
        normal = axis;
        crossed = edge;
    }
    if (crossed) gap = separation_across_edges(a, crossed, b, q, normal, apart);
    if (!(apart > 0)) return gap;
    Vec3 p[2];
    edge_in_world(a, nearest_edge(a->part, face, own), p);
    return between_segments(a, p, b, q, &gap.normal);
}

static Separation from_box_to_ball(const Solid *a, const Solid *b)
{
    Vec3 own = solid_from_world(a, b->pos), half = box_half(a->part), gaps = vsub(vabs(own), half);
    if ((gaps.x > 0) + (gaps.y > 0) + (gaps.z > 0) < 2) return box_face_to_ball(a, b, own, gaps);
    Vec3 nearest = solid_to_world(a, vmin(vmax(own, vneg(half)), half));
    Separation gap = across_points(a, nearest, b, b->pos, box_normal(&a->rot, box_best_face(gaps, own)));
    gap.line_a = gaps.x < 0 ? a->rot.x : gaps.y < 0 ? a->rot.y : gaps.z < 0 ? a->rot.z : VEC_ZERO;
    return gap;
}

/// The form of `a` is no earlier than that of `b`.
static inline Separation between_ordered(const Solid *a, const Solid *b, double margin)
{
    switch (a->part->form) {
    case FORM_POINT: return across_points(a, a->pos, b, b->pos, VEC_UP);
    case FORM_SEGMENT: return from_segment(a, b);
    case FORM_PLANE: return separation_from_face(a, 0, b);
    case FORM_CYLINDER: return separation_of_cylinder(a, b, margin);
    case FORM_RING: return from_ring(a, b);
    default: break;
    }
    if (b->part->form == FORM_HULL) return separation_of_hulls(a, b, margin);
    return a->part->is_box && b->part->form == FORM_POINT ? from_box_to_ball(a, b) : from_hull_to_round(a, b);
}

Separation separation_favouring_faces(const Solid *a, const Solid *b, double margin)
{
    if (a->part->form < b->part->form) return separation_flip(between_ordered(b, a, margin));
    return between_ordered(a, b, margin);
}

Separation separation_between(const Solid *a, const Solid *b)
{
    return separation_favouring_faces(a, b, 0);
}
