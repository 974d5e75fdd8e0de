// The signed distance between convex parts is the widest gap along any direction. Each pair of features that could be
// nearest suggests a direction, and the gap along each is measured in full; so a poor suggestion does no harm.
#include "collide/cylinder.h"

#include "collide/features.h"

#define PARALLEL 1e-9 // the sine below which two directions are one
#define ALONGSIDE 0.1 // and that below which an edge lies along a cylinder's side
#define FOREMOST 1e-9 // bounding radii: more than rounding

typedef struct Widest {
    const Solid *a, *b;
    Cylinder own;
    double tie;
    double apart; ///< m, between the cores
    Separation gap;
} Widest;

static Vec3 farthest(const Solid *solid, Vec3 way)
{
    return solid_to_world(solid, part_farthest(solid->part, mat_unapply(&solid->rot, way)));
}

static double reach_along(const Cylinder *cylinder, Vec3 way)
{
    return cylinder->half * fabs(vdot(way, cylinder->axis)) + cylinder->radius * vlength(vcross(way, cylinder->axis));
}

static double gap_along(const Widest *widest, Vec3 normal)
{
    const Cylinder *own = &widest->own;
    return vdot(normal, vsub(farthest(widest->b, vneg(normal)), own->centre)) - reach_along(own, normal);
}

/// True if the gap along `normal` is the widest so far. The caller then describes it.
static bool widens(Widest *widest, Vec3 normal)
{
    if (vzero(normal)) return false;
    double apart = gap_along(widest, normal);
    if (!(apart > widest->apart + (widest->gap.nearest == NEAR_LINES ? 0 : widest->tie))) return false;
    widest->apart = apart;
    return true;
}

/// `line` is the edge of b, if that is what it meets. One that lies along the side rolls on the rim as it would there.
static void set_crossing(Widest *widest, Vec3 normal, Vec3 on_b, Vec3 line)
{
    Vec3 axis = widest->own.axis;
    widest->gap = separation_along(widest->a, widest->b, normal, widest->apart, on_b, NEAR_LINES);
    bool is_alongside = !vzero(line) && vlength(vcross(line, axis)) < ALONGSIDE;
    widest->gap.line_a = fabs(vdot(normal, axis)) <= PARALLEL || is_alongside ? axis : vunit(vcross(axis, normal));
    widest->gap.line_b = line;
}

static Vec3 nearest_within(const Cylinder *cylinder, Vec3 point)
{
    Vec3 offset = vsub(point, cylinder->centre), out = vreject(offset, cylinder->axis);
    double along = clamp(vdot(offset, cylinder->axis), -cylinder->half, cylinder->half), width = vlength(out);
    return vmadd(vmadd(cylinder->centre, cylinder->axis, along), out,
                 width > cylinder->radius ? cylinder->radius / width : 1);
}

/// Where a point is: how far beyond the nearer end, and how far outside the side.
typedef struct Standoff {
    double above, aside; ///< m
    Vec3 up, out;        ///< From the centre, along the axis and across it.
} Standoff;

static inline Standoff standoff_of(const Cylinder *cylinder, Vec3 point)
{
    Vec3 offset = vsub(point, cylinder->centre), out = vreject(offset, cylinder->axis);
    double along = vdot(offset, cylinder->axis);
    return (Standoff){fabs(along) - cylinder->half, vlength(out) - cylinder->radius,
                      vscale(cylinder->axis, copysign(1, along)), out};
}

static inline double signed_distance(Standoff at)
{
    return at.above <= 0 || at.aside <= 0 ? greater(at.above, at.aside) : sqrt(square(at.above) + square(at.aside));
}

/// The signed distance to a point from the side or the rim, and its direction. That is zero for one over an end.
static double toward_point(const Cylinder *cylinder, Vec3 point, Vec3 *normal)
{
    Standoff at = standoff_of(cylinder, point);
    *normal = vunit_or(at.out, vperpendicular(cylinder->axis));
    if (at.above > 0) *normal = at.aside > 0 ? vunit(vmadd(vscale(*normal, at.aside), at.up, at.above)) : VEC_ZERO;
    return signed_distance(at);
}

static void try_nearest_corner(Widest *widest)
{
    Vec3 best = VEC_ZERO, corner = VEC_ZERO;
    double least = INFINITY;
    for (int i = 0; i < widest->b->part->count; i++) {
        Vec3 normal, point = solid_to_world(widest->b, widest->b->part->points[i]);
        double distance = toward_point(&widest->own, point, &normal);
        if (distance < least) least = distance, best = normal, corner = point;
    }
    if (widens(widest, best)) set_crossing(widest, best, corner, VEC_ZERO);
}

// Seen along a line, a cylinder is a rectangle with half an ellipse at each end. With semi-axes b <= r and k = r² - b²,
// the ellipse's normal toward (x, y) is (x / z, y / (z + k)), where (b·x / z)² + (r·y / (z + k))² = 1 (Eberly).
static Vec3 toward_line(const Cylinder *cylinder, Vec3 point, Vec3 line)
{
    Vec3 offset = vsub(point, cylinder->centre), across = vcross(line, cylinder->axis);
    double sine = vlength(across);
    if (sine < PARALLEL) return vunit(vreject(offset, cylinder->axis));
    across = vunit(vreject(across, cylinder->axis));
    Vec3 along = vcross(across, line);
    double x = fabs(vdot(offset, along)) - cylinder->half * sine, y = vdot(offset, across);
    if (x <= 0) return vscale(across, copysign(1, y));
    double r = cylinder->radius, b = r * fabs(vdot(line, cylinder->axis)), k = square(r * sine);
    double z = greater(b * x, r * fabs(y) - k);
    for (int i = 0; i < 80 && z > 0; i++) { // it is convex, so Newton's method climbs straight to the root
        double first = square(b * x / z), second = square(r * y / (z + k));
        double step = (first + second - 1) / (2 * (first / z + second / (z + k)));
        if (!(step > 1e-15 * z)) break;
        z += step;
    }
    return vunit(vmadd(vscale(along, copysign(x * (z + k), vdot(offset, along))), across, y * z));
}

static void axis_ends(const Cylinder *cylinder, Vec3 ends[2])
{
    for (int end = 0; end < 2; end++)
        ends[end] = vmadd(cylinder->centre, cylinder->axis, end ? cylinder->half : -cylinder->half);
}

/// Where the cylinder comes nearest to the edge, along `normal`.
static Vec3 facing_edge(const Solid *solid, const Cylinder *cylinder, Vec3 normal, const Vec3 edge[2])
{
    if (fabs(vdot(normal, cylinder->axis)) > PARALLEL) return farthest(solid, normal);
    Vec3 axis[2];
    axis_ends(cylinder, axis);
    double along, unused;
    closest_fractions(axis, edge, &along, &unused);
    return vmadd(vlerp(axis[0], axis[1], along), normal, cylinder->radius);
}

/// Parallel edges of a hull suggest the same direction, but only the foremost is where the two meet.
static bool is_behind(const Solid *solid, Vec3 corner, Vec3 normal)
{
    return solid->part->hull &&
           vdot(normal, vsub(corner, farthest(solid, vneg(normal)))) > FOREMOST * solid->part->bounding_radius;
}

static void try_edge(Widest *widest, const Vec3 edge[2])
{
    Vec3 line = vunit(vsub(edge[1], edge[0]));
    Vec3 normal = vzero(line) ? line : toward_line(&widest->own, edge[0], line);
    if (!is_behind(widest->b, edge[0], normal) && widens(widest, normal))
        set_crossing(widest, normal, vmadd(facing_edge(widest->a, &widest->own, normal, edge), normal, widest->apart),
                     line);
}

static double distance_to_edge(Vec3 point, const Vec3 edge[2])
{
    Vec3 run = vsub(edge[1], edge[0]), offset = vsub(point, edge[0]);
    return vdistance(offset, vscale(run, clamp(vdot(offset, run) / (vdot(run, run) + 1e-300), 0, 1)));
}

static void try_hull(Widest *widest)
{
    const Solid *b = widest->b;
    const Hull *hull = b->part->hull;
    for (int f = 0; f < hull->face_count; f++) {
        Separation gap = separation_from_face(b, f, widest->a);
        if (gap.distance <= widest->apart) continue;
        widest->apart = gap.distance;
        widest->gap = separation_flip(gap);
    }
    try_nearest_corner(widest);
    double distances[HULL_MAX_EDGES], least = INFINITY;
    Vec3 centre = solid_from_world(b, widest->own.centre), edge[2];
    for (int e = 0; e < hull->edge_count; e++) {
        distances[e] =
            distance_to_edge(centre, (Vec3[]){hull->points[hull->edges[e].tail], hull->points[hull->edges[e].head]});
        least = lesser(least, distances[e]);
    }
    for (int e = 0; e < hull->edge_count; e++) {
        if (distances[e] > least + widest->a->part->bounding_radius) continue;
        edge_in_world(b, &hull->edges[e], edge);
        try_edge(widest, edge);
    }
}

static Vec3 onto_rim(Vec3 centre, const Cylinder *cylinder, Vec3 point)
{
    return vmadd(centre, vunit_or(vreject(vsub(point, centre), cylinder->axis), vperpendicular(cylinder->axis)),
                 cylinder->radius);
}

static void try_rim_direction(Widest *widest, Vec3 normal)
{
    if (widens(widest, normal))
        set_crossing(widest, normal, vmadd(farthest(widest->a, normal), normal, widest->apart), VEC_ZERO);
}

/// Follows the two rims' tangents, from near `on_a` to where they pass closest.
static void follow_rims(Widest *widest, const Cylinder *other, const Vec3 centres[2], Vec3 on_a)
{
    const Cylinder *own = &widest->own;
    Vec3 on_b = on_a, normal = VEC_ZERO;
    for (int i = 0; i < 6; i++) {
        on_a = onto_rim(centres[0], own, on_a);
        on_b = onto_rim(centres[1], other, on_b);
        Vec3 u = vunit(vcross(own->axis, vsub(on_a, centres[0]))),
             v = vunit(vcross(other->axis, vsub(on_b, centres[1])));
        Vec3 apart = vsub(on_b, on_a);
        normal = vcross(u, v);
        double squared = vdot(normal, normal);
        if (squared < square(PARALLEL)) break;
        double along_a = vdot(vcross(apart, v), normal) / squared, along_b = vdot(vcross(apart, u), normal) / squared;
        if (fabs(along_a) + fabs(along_b) < PARALLEL * lesser(own->radius, other->radius)) break;
        on_a = vmadd(on_a, u, clamp(along_a, -own->radius / 2, own->radius / 2));
        on_b = vmadd(on_b, v, clamp(along_b, -other->radius / 2, other->radius / 2));
    }
    try_rim_direction(widest, vunit(vdot(normal, vsub(on_a, own->centre)) < 0 ? vneg(normal) : normal));
}

/// Rims that touch do so where one passes through the other's plane.
static void try_rims(Widest *widest, const Cylinder *other, const Vec3 centres[2])
{
    const Cylinder *own = &widest->own;
    Vec3 rise = vreject(other->axis, own->axis);
    double sine = vlength(rise);
    if (sine < PARALLEL || vdistance(centres[0], centres[1]) > 1.1 * (own->radius + other->radius)) return;
    double share = clamp(vdot(vsub(centres[1], centres[0]), other->axis) / (sine * own->radius), -1, 1);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 way = vmadd(vscale(rise, share), vcross(own->axis, rise), side * sqrt(1 - square(share)));
        follow_rims(widest, other, centres, vmadd(centres[0], way, own->radius / sine));
    }
}

/// No gap is wider than the sum of the signed distances to any one point. So if the widest so far is as wide as that,
/// for its own point, no other need be tried.
static bool is_widest(const Widest *widest, const Cylinder *other)
{
    Vec3 point = widest->gap.point;
    double most = signed_distance(standoff_of(&widest->own, point)) + signed_distance(standoff_of(other, point));
    return most <= widest->apart + (widest->gap.nearest == NEAR_LINES ? 1e-13 * other->radius : widest->tie);
}

static void try_cylinder(Widest *widest)
{
    const Cylinder other = cylinder_of(widest->b), *own = &widest->own;
    if (is_widest(widest, &other)) return;
    for (int face = 0; face < 2; face++) {
        Separation gap = separation_from_face(widest->b, face, widest->a);
        if (gap.distance <= widest->apart + widest->tie) continue;
        widest->apart = gap.distance;
        widest->gap = separation_flip(gap);
    }
    if (is_widest(widest, &other)) return;
    Vec3 axes[2][2];
    axis_ends(own, axes[0]);
    axis_ends(&other, axes[1]);
    try_edge(widest, axes[1]);
    if (is_widest(widest, &other)) return;
    Vec3 normal = vneg(toward_line(&other, own->centre, own->axis));
    if (widens(widest, normal))
        set_crossing(widest, normal, facing_edge(widest->b, &other, vneg(normal), axes[0]), VEC_ZERO);
    if (is_widest(widest, &other)) return;
    // The nearer ends first.
    int own_end = vdot(widest->gap.normal, own->axis) > 0, its_end = vdot(widest->gap.normal, other.axis) < 0;
    for (int i = 0; i < 4; i++) {
        try_rims(widest, &other, (Vec3[]){axes[0][own_end ^ i / 2], axes[1][its_end ^ i % 2]});
        if (is_widest(widest, &other)) return;
    }

    // Taking each in turn to the nearest point of the other finds rims that are well apart.
    Vec3 on_a = own->centre, on_b = other.centre;
    for (int i = 0; i < 12; i++) on_b = nearest_within(&other, on_a = nearest_within(own, on_b));
    if (are_distinct(on_a, on_b)) try_rim_direction(widest, vunit(vsub(on_b, on_a)));
}

Separation separation_of_cylinder(const Solid *a, const Solid *b, double tie)
{
    Widest widest = {a, b, cylinder_of(a),
                     greater(tie, 1e-13 * lesser(a->part->bounding_radius, b->part->bounding_radius))};
    Separation ends[] = {separation_from_face(a, 0, b), separation_from_face(a, 1, b)};
    widest.gap = ends[ends[1].distance > ends[0].distance];
    widest.apart = widest.gap.distance + b->part->radius;
    if (b->part->form == FORM_CYLINDER) {
        try_cylinder(&widest);
    } else if (b->part->hull) {
        try_hull(&widest);
    } else {
        try_nearest_corner(&widest);
        try_edge(&widest, (Vec3[]){solid_to_world(b, b->part->ends[0]), solid_to_world(b, b->part->ends[1])});
    }
    return widest.gap;
}

static double gap_between(const Cylinder *a, const Cylinder *b, Vec3 way)
{
    return fabs(vdot(way, vsub(b->centre, a->centre))) - reach_along(a, way) - reach_along(b, way);
}

double least_between_cylinders(const Solid *a, const Solid *b, double enough)
{
    Cylinder own = cylinder_of(a), other = cylinder_of(b);
    double apart = greater(gap_between(&own, &other, own.axis), gap_between(&own, &other, other.axis));
    if (apart > enough) return apart;
    Vec3 p[2], q[2];
    double s, t;
    axis_ends(&own, p);
    axis_ends(&other, q);
    closest_fractions(p, q, &s, &t);
    Vec3 across = vunit_or(vsub(vlerp(q[0], q[1], t), vlerp(p[0], p[1], s)), own.axis);
    return greater(gap_between(&own, &other, across), apart);
}

int gaps_along_cylinder(const Solid *a, const Solid *b, Vec3 normal, Separation gaps[2])
{
    Cylinder own = cylinder_of(a);
    if (fabs(vdot(normal, own.axis)) > ALONGSIDE) return 0;
    Vec3 edge[2];
    for (int end = 0; end < 2; end++) { // a cylinder's points are the ends of its axis
        Vec3 way = vmadd(vneg(normal), own.axis, end ? ALONGSIDE : -ALONGSIDE);
        edge[end] = solid_to_world(b, b->part->points[solid_support(b, way)]);
    }
    double first = vdot(vsub(edge[0], own.centre), own.axis), last = vdot(vsub(edge[1], own.centre), own.axis);
    if (!(last - first > (1 - square(ALONGSIDE)) * vdistance(edge[0], edge[1])) || first >= own.half ||
        last <= -own.half)
        return 0;
    for (int end = 0; end < 2; end++) {
        double along = clamp(end ? last : first, -own.half, own.half);
        Vec3 on_edge = vlerp(edge[0], edge[1], (along - first) / (last - first));
        Vec3 across = vsub(on_edge, vmadd(own.centre, own.axis, along)), way = vunit_or(across, normal);
        gaps[end] = separation_along(a, b, way, vlength(across) - own.radius - b->part->ring,
                                     vmadd(on_edge, way, -b->part->ring), NEAR_LINES);
        gaps[end].line_a = own.axis;
    }
    return 2;
}
