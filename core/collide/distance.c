#include "collide/distance.h"

#include "collide/boxes.h"

int solid_support(const Solid *solid, Vec3 way)
{
    return part_support(solid->part, mat_unapply(&solid->rot, way), -1);
}

Separation separation_flip(Separation gap)
{
    Nearest nearest = gap.nearest == NEAR_LINES       ? NEAR_LINES
                      : gap.nearest == NEAR_FACE_OF_A ? NEAR_FACE_OF_B
                                                      : NEAR_FACE_OF_A;
    return (Separation){gap.distance, vneg(gap.normal), gap.point, nearest, gap.face, gap.line_b, gap.line_a};
}

/// `apart` is the distance between the cores along `normal`, ending at `on_b`.
static Separation separation_along(const Solid *a, const Solid *b, Vec3 normal, double apart, Vec3 on_b,
                                   Nearest nearest)
{
    double distance = apart - a->part->radius - b->part->radius;
    return (Separation){.distance = distance,
                        .normal = normal,
                        .point = vmadd(on_b, normal, -(b->part->radius + distance / 2)),
                        .nearest = nearest};
}

Separation separation_across(const Solid *a, Vec3 on_a, const Solid *b, Vec3 on_b, Vec3 fallback)
{
    Vec3 across = vsub(on_b, on_a);
    double apart = vlength(across);
    return separation_along(a, b, apart > 1e-13 * vlength(on_b) ? vdiv(across, apart) : fallback, apart, on_b,
                            NEAR_LINES);
}

Separation separation_from_face(const Solid *a, int face, const Solid *b)
{
    const Face plane = a->part->hull ? a->part->hull->faces[face] : (Face){.normal = VEC_UP};
    Vec3 normal = mat_apply(&a->rot, plane.normal);
    Vec3 deepest = solid_to_world(b, b->part->points[solid_support(b, vneg(normal))]);
    Separation gap =
        separation_along(a, b, normal, vdot(normal, vsub(deepest, a->pos)) - plane.offset, deepest, NEAR_FACE_OF_A);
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

/// Between two segments of the cores, given in the world's axes; either may have no length.
static Separation between_segments(const Solid *a, const Vec3 p[2], const Solid *b, const Vec3 q[2], Vec3 fallback)
{
    double s, t;
    closest_fractions(p, q, &s, &t);
    Separation gap = separation_across(a, vlerp(p[0], p[1], s), b, vlerp(q[0], q[1], t), fallback);
    gap.line_a = line_at(p, s);
    gap.line_b = line_at(q, t);
    return gap;
}

static Separation between_rounds(const Solid *a, const Solid *b)
{
    if (a->part->form == FORM_POINT) return separation_across(a, a->pos, b, b->pos, VEC_UP);
    Vec3 p[] = {solid_to_world(a, a->part->ends[0]), solid_to_world(a, a->part->ends[1])};
    Vec3 q[] = {solid_to_world(b, b->part->ends[0]), solid_to_world(b, b->part->ends[1])};
    Vec3 axis = vsub(p[1], p[0]);
    return between_segments(a, p, b, q,
                            vunit_or(vcross(axis, vsub(q[1], q[0])), vperpendicular(vunit_or(axis, VEC_UP))));
}

static Separation from_ring(const Solid *a, const Solid *b)
{
    Vec3 own = solid_from_world(a, b->pos), outward = vunit_or(vec(own.x, 0, own.z), vec(1, 0, 0));
    Separation gap = separation_across(a, solid_to_world(a, vscale(outward, a->part->ring)), b, b->pos, a->rot.y);
    gap.line_a = mat_apply(&a->rot, vcross(VEC_UP, outward));
    return gap;
}

/// The face that has all of `points` farthest outside it.
static int widest_face(const Hull *hull, const Vec3 *points, int count, double *apart)
{
    int best = 0;
    *apart = -INFINITY;
    for (int f = 0; f < hull->face_count; f++) {
        double least = INFINITY;
        for (int i = 0; i < count; i++) least = lesser(least, vdot(hull->faces[f].normal, points[i]));
        if (least - hull->faces[f].offset > *apart) {
            *apart = least - hull->faces[f].offset;
            best = f;
        }
    }
    return best;
}

static bool lies_over(const Hull *hull, const Face *face, Vec3 point)
{
    for (int k = 0; k < face->count; k++) {
        Vec3 corner = hull_corner(hull, face, k), side = vsub(hull_corner(hull, face, k + 1), corner);
        if (vdot(vcross(side, face->normal), vsub(point, corner)) > 0) return false;
    }
    return true;
}

static void edge_in_world(const Solid *solid, const Edge *edge, Vec3 ends[2])
{
    ends[0] = solid_to_world(solid, solid->part->points[edge->tail]);
    ends[1] = solid_to_world(solid, solid->part->points[edge->head]);
}

/// The gap across an edge of `a` and the segment `q` of `b`, along `normal`, which is in a's axes.
static Separation across_edges(const Solid *a, const Edge *edge, const Solid *b, const Vec3 q[2], Vec3 normal,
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

/// The direction square to an edge and to `other` that points out of the hull; zero if they are parallel.
static Vec3 edge_axis(const Hull *hull, const Edge *edge, Vec3 other)
{
    Vec3 along = vsub(hull->points[edge->head], hull->points[edge->tail]), axis = vcross(along, other);
    if (vdot(axis, axis) <= 1e-14 * vdot(along, along) * vdot(other, other)) return VEC_ZERO;
    double outward = vdot(axis, vadd(hull->faces[edge->left].normal, hull->faces[edge->right].normal));
    return vunit(outward < 0 ? vneg(axis) : axis);
}

/// Between a hull and a segment or point that is outside it and not simply over a face.
static Separation from_nearest_edge(const Solid *a, const Solid *b, const Vec3 own[2], const Vec3 q[2], Vec3 fallback)
{
    const Hull *hull = a->part->hull;
    const Edge *best = hull->edges;
    double least = INFINITY;
    for (const Edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        Vec3 p[] = {hull->points[edge->tail], hull->points[edge->head]};
        double s, t;
        closest_fractions(p, own, &s, &t);
        Vec3 across = vsub(vlerp(own[0], own[1], t), vlerp(p[0], p[1], s));
        if (vdot(across, across) < least) {
            least = vdot(across, across);
            best = edge;
        }
    }
    Vec3 p[2];
    edge_in_world(a, best, p);
    return between_segments(a, p, b, q, fallback);
}

static Separation from_hull_to_round(const Solid *a, const Solid *b)
{
    const Hull *hull = a->part->hull;
    Vec3 q[] = {solid_to_world(b, b->part->ends[0]), solid_to_world(b, b->part->ends[1])};
    Vec3 own[] = {solid_from_world(a, q[0]), solid_from_world(a, q[1])}, along = vsub(own[1], own[0]);
    double apart;
    int face = widest_face(hull, own, b->part->count, &apart);
    Separation gap = separation_from_face(a, face, b);
    if (apart > 0 && lies_over(hull, &hull->faces[face], solid_from_world(a, gap.point))) return gap;

    for (const Edge *edge = hull->edges; apart <= 0 && !vzero(along) && edge < hull->edges + hull->edge_count; edge++) {
        if (vdot(hull->faces[edge->left].normal, along) * vdot(hull->faces[edge->right].normal, along) >= 0) continue;
        Vec3 axis = edge_axis(hull, edge, along);
        double across = vdot(axis, vsub(own[0], hull->points[edge->tail]));
        if (vzero(axis) || across <= apart) continue;
        apart = across;
        gap = across_edges(a, edge, b, q, axis, apart);
    }
    return apart > 0 ? from_nearest_edge(a, b, own, q, gap.normal) : gap;
}

/// Two edges can only be nearest if the arcs between their faces' normals cross on the unit sphere.
/// `c` and `d` are the other hull's normals, reversed, and `other` is its edge.
static bool arcs_cross(Vec3 a, Vec3 b, Vec3 edge, Vec3 c, Vec3 d, Vec3 other)
{
    double ce = vdot(c, edge), de = vdot(d, edge);
    if (ce * de >= 0) return false;
    double ao = vdot(a, other), bo = vdot(b, other);
    return ao * bo < 0 && ce * bo > 0;
}

/// Faces win ties, and a's faces before b's, so that rounding does not flip the choice.
static Separation from_wider_face(const Solid *a, int face_a, double from_a, const Solid *b, int face_b, double from_b,
                                  double tie)
{
    return from_b > from_a + tie ? separation_flip(separation_from_face(b, face_b, a))
                                 : separation_from_face(a, face_a, b);
}

static Separation between_hulls(const Solid *a, const Solid *b, double tie)
{
    const Hull *first = a->part->hull, *second = b->part->hull;
    Mat3 turn = {mat_unapply(&a->rot, b->rot.x), mat_unapply(&a->rot, b->rot.y), mat_unapply(&a->rot, b->rot.z)};
    Vec3 shift = solid_from_world(a, b->pos), points[HULL_MAX_POINTS], normals[2 * HULL_MAX_POINTS];
    double from_a, from_b;
    tie = greater(tie, 1e-13 * lesser(a->part->bounding_radius, b->part->bounding_radius));
    if (first->is_box && second->is_box) {
        Mat3 back = {mat_unapply(&b->rot, a->rot.x), mat_unapply(&b->rot, a->rot.y), mat_unapply(&b->rot, a->rot.z)};
        Vec3 half_a = first->points[7], half_b = second->points[7];
        int face_a = widest_box_face(half_a, half_b, &turn, shift, &from_a);
        int face_b = widest_box_face(half_b, half_a, &back, solid_from_world(b, a->pos), &from_b);
        if (widest_across_boxes(half_a, half_b, &turn, shift) <= greater(from_a, from_b) + tie)
            return from_wider_face(a, face_a, from_a, b, face_b, from_b, tie);
    }
    for (int i = 0; i < first->point_count; i++) points[i] = mat_unapply(&turn, vsub(first->points[i], shift));
    int face_b = widest_face(second, points, first->point_count, &from_b);
    for (int i = 0; i < second->point_count; i++) points[i] = vadd(shift, mat_apply(&turn, second->points[i]));
    int face_a = widest_face(first, points, second->point_count, &from_a);
    for (int f = 0; f < second->face_count; f++) normals[f] = vneg(mat_apply(&turn, second->faces[f].normal));

    double apart = greater(from_a, from_b) + tie;
    const Edge *edge_a = NULL, *edge_b = NULL;
    Vec3 normal = VEC_ZERO;
    for (const Edge *e = second->edges; e < second->edges + second->edge_count; e++) {
        Vec3 other =
            vsub(points[e->head], points[e->tail]); // NOLINT(clang-analyzer-core.CallAndMessage): all set above
        for (const Edge *d = first->edges; d < first->edges + first->edge_count; d++) {
            Vec3 along = vsub(first->points[d->head], first->points[d->tail]);
            if (!arcs_cross(first->faces[d->left].normal, first->faces[d->right].normal, along, normals[e->left],
                            normals[e->right], other))
                continue;
            Vec3 axis = edge_axis(first, d, other);
            double across = vdot(axis, vsub(points[e->tail], first->points[d->tail]));
            if (vzero(axis) || across <= apart) continue;
            // Nearly parallel edges give an unreliable axis, so the gap along it is measured in full.
            Vec3 way = mat_apply(&a->rot, axis);
            across = vdot(axis, vsub(points[solid_support(b, vneg(way))], first->points[solid_support(a, way)]));
            if (across <= apart) continue;
            apart = across;
            normal = axis;
            edge_a = d;
            edge_b = e;
        }
    }
    if (!edge_a) return from_wider_face(a, face_a, from_a, b, face_b, from_b, tie);
    Vec3 q[2];
    edge_in_world(b, edge_b, q);
    return across_edges(a, edge_a, b, q, normal, apart);
}

Separation separation_between(const Solid *a, const Solid *b)
{
    if (a->part->form < b->part->form) return separation_flip(separation_between(b, a));
    switch (a->part->form) {
    case FORM_PLANE: return separation_from_face(a, 0, b);
    case FORM_RING: return from_ring(a, b);
    case FORM_HULL: return b->part->form == FORM_HULL ? between_hulls(a, b, 0) : from_hull_to_round(a, b);
    default: return between_rounds(a, b);
    }
}

Separation separation_favouring_faces(const Solid *a, const Solid *b, double margin)
{
    return a->part->form == FORM_HULL && b->part->form == FORM_HULL ? between_hulls(a, b, margin)
                                                                    : separation_between(a, b);
}

static Vec3 moved(const Move *move, Vec3 point)
{
    return vadd(move->to, rotate(move->turn, vsub(point, move->from)));
}

double separation_after(const Separation *gap, double radius_a, double radius_b, const Move *a, const Move *b)
{
    Vec3 on_a = moved(a, vmadd(gap->point, gap->normal, -(radius_a + gap->distance / 2)));
    Vec3 on_b = moved(b, vmadd(gap->point, gap->normal, radius_b + gap->distance / 2));
    Vec3 across = vsub(on_b, on_a), normal;
    if (gap->nearest != NEAR_LINES) {
        normal = rotate(gap->nearest == NEAR_FACE_OF_A ? a->turn : b->turn, gap->normal);
    } else {
        Vec3 line_a = rotate(a->turn, gap->line_a), line_b = rotate(b->turn, gap->line_b),
             square_to_both = vcross(line_a, line_b);
        normal = vlength(square_to_both) > 0.1 ? square_to_both : vreject(across, vzero(line_a) ? line_b : line_a);
        normal = vunit(vdot(normal, gap->normal) < 0 ? vneg(normal) : normal);
        if (vdot(normal, gap->normal) < 0.9) normal = gap->normal;
    }
    return vdot(normal, across) - radius_a - radius_b;
}
